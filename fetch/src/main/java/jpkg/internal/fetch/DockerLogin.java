package jpkg.internal.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What {@code docker login} stored for a registry. A login that can't be had is no error yet, since
 * a public image needs none.
 *
 * @param basic the value of an Authorization header
 * @param refreshToken what some registries hand out in a password's place
 * @param origin for messages: where the login is from, or why there is none
 */
record DockerLogin(@Nullable String basic, @Nullable String refreshToken, String origin) {
  private static final String DOCKER_HUB_KEY = "https://index.docker.io/v1/";

  static DockerLogin find(String registry, FetchSettings settings) {
    String named = settings.variable("DOCKER_CONFIG");
    Path folder =
        named == null ? settings.home().resolve(".docker") : settings.project().resolve(named);
    Path file = folder.resolve("config.json");
    JsonObject config;
    try {
      config = objectOf(Files.readString(file));
    } catch (IOException e) {
      return none(file + " can't be read: " + ErrorText.describe(e));
    }
    DockerLogin stored =
        entryFor(registry, config.get("auths")) instanceof JsonObject entry
            ? fromFile(entry, file)
            : none(file + " has none");
    String helper =
        entryFor(registry, config.get("credHelpers")) instanceof JsonPrimitive own
            ? own.getAsString()
            : text(config, "credsStore");
    if (helper.isEmpty()) {
      return stored;
    }
    DockerLogin helped = fromHelper("docker-credential-" + helper, registry, settings);
    return helped.isPresent() || !stored.isPresent() ? helped : stored;
  }

  boolean isPresent() {
    return basic != null || refreshToken != null;
  }

  /** A key is a host, or an address at that host. */
  private static @Nullable JsonElement entryFor(String registry, @Nullable JsonElement table) {
    if (table instanceof JsonObject entries) {
      for (Map.Entry<String, JsonElement> entry : entries.entrySet()) {
        if (ImageName.canonical(entry.getKey().replaceAll("^https?://|/.*", "")).equals(registry)) {
          return entry.getValue();
        }
      }
    }
    return null;
  }

  private static DockerLogin fromFile(JsonObject entry, Path file) {
    String encoded = text(entry, "auth");
    if (!text(entry, "identitytoken").isEmpty()) {
      return new DockerLogin(null, text(entry, "identitytoken"), file.toString());
    } else if (!encoded.isEmpty()) {
      return new DockerLogin("Basic " + encoded, null, file.toString());
    }
    return text(entry, "password").isEmpty()
        ? none(file + " has none")
        : of(text(entry, "username"), text(entry, "password"), file.toString());
  }

  /** Nothing that a helper prints reaches a message, since it may be the secret. */
  private static DockerLogin fromHelper(String helper, String registry, FetchSettings settings) {
    Optional<Path> program = settings.findProgram(helper, ".exe", ".cmd", ".bat");
    if (program.isEmpty()) {
      return none(helper + " is not on PATH");
    }
    var builder = new ProcessBuilder(program.get().toString(), "get");
    builder
        .redirectError(ProcessBuilder.Redirect.DISCARD)
        .environment()
        .putAll(settings.environment());
    try {
      Process process = builder.start();
      try (var question = process.getOutputStream()) {
        String key = registry.equals(ImageName.DOCKER_HUB) ? DOCKER_HUB_KEY : registry;
        question.write(key.getBytes(UTF_8));
      } catch (IOException unread) {
        // A helper with one login may answer without listening.
      }
      JsonObject answer = objectOf(new String(process.getInputStream().readAllBytes(), UTF_8));
      return text(answer, "Secret").isEmpty()
          ? none(helper + " has none")
          : of(text(answer, "Username"), text(answer, "Secret"), helper);
    } catch (IOException e) {
      return none(helper + " gave none");
    }
  }

  private static DockerLogin of(String user, String secret, String origin) {
    return user.equals("<token>")
        ? new DockerLogin(null, secret, origin)
        : new DockerLogin(HttpRequest.basic(user + ":" + secret), null, origin);
  }

  private static DockerLogin none(String why) {
    return new DockerLogin(null, null, why);
  }

  /** For text with secrets: the parser's own message could quote it. */
  static JsonObject objectOf(String json) throws IOException {
    try {
      return JsonParser.parseString(json).getAsJsonObject();
    } catch (JsonParseException | IllegalStateException e) {
      throw new IOException("it is no JSON object");
    }
  }

  /** Empty if the field is missing. */
  static String text(JsonObject object, String field) {
    return object.get(field) instanceof JsonPrimitive value ? value.getAsString() : "";
  }

  @Override
  public String toString() {
    return origin;
  }
}
