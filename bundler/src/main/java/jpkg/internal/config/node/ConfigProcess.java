package jpkg.internal.config.node;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.json.Json;
import org.jspecify.annotations.Nullable;

/** The Node that has loaded a JavaScript config, and stays to run its functions. */
final class ConfigProcess implements AutoCloseable {
  private static final String HOST_SCRIPT = "config-host.mjs";

  /** Replies share a pipe with all that the config and its children print. */
  private final String marker = UUID.randomUUID().toString();

  private final String shownName;
  private final OutputStream output;
  private final Path script;
  private final Process process;
  private final BufferedReader replies;

  ConfigProcess(HookContext context, String shownName) {
    this.shownName = shownName;
    output = context.output();
    Path node = context.node().get();
    try (var source = ConfigProcess.class.getResourceAsStream(HOST_SCRIPT)) {
      script = Files.createTempFile("jpkg-", "-" + HOST_SCRIPT);
      script.toFile().deleteOnExit();
      Files.copy(Objects.requireNonNull(source), script, StandardCopyOption.REPLACE_EXISTING);
      process = context.start(List.of(node.toString(), script.toString(), marker), Map.of());
    } catch (IOException e) {
      throw failure("loading it", "Node didn't start: " + e.getMessage());
    }
    replies = process.inputReader(UTF_8);
  }

  /** Whether a value of a loaded config stands for a function. */
  static boolean isFunction(@Nullable JsonElement value) {
    return value instanceof JsonObject object && object.has("$function");
  }

  /** Sends a request that config-host.mjs knows, and waits for its result. */
  synchronized JsonElement ask(String action, @Nullable JsonElement function, String... arguments) {
    var request = new JsonObject();
    request.addProperty("action", action);
    request.add("callee", function);
    var listed = new JsonArray();
    for (String argument : arguments) {
      listed.add(argument);
    }
    request.add("args", listed);
    String doing = action.equals("load") ? "loading it" : "its \"" + action + "\" hook";
    try {
      process.getOutputStream().write((request + "\n").getBytes(UTF_8));
      process.getOutputStream().flush();
      JsonObject reply = nextReply();
      String error = reply == null ? "it ended the process" : Json.text(reply.get("error"));
      if (reply == null || error != null) {
        throw failure(doing, String.valueOf(error));
      }
      return reply.get("value");
    } catch (IOException e) {
      throw failure(doing, "it ended the process");
    }
  }

  private @Nullable JsonObject nextReply() throws IOException {
    for (String line = replies.readLine(); line != null; line = replies.readLine()) {
      int at = line.indexOf(marker);
      if (at != 0) {
        output.write(((at < 0 ? line : line.substring(0, at)) + "\n").getBytes(UTF_8));
        output.flush();
      }
      if (at >= 0) {
        byte[] reply = line.substring(at + marker.length()).getBytes(UTF_8);
        return Json.parse(reply, shownName).getAsJsonObject();
      }
    }
    return null;
  }

  private Failure failure(String doing, String why) {
    return new Failure(
        Finding.error(
                DiagnosticId.CONFIG_FAILED, doing + " failed: " + why, "Mend the config's code.")
            .at(shownName));
  }

  @Override
  public void close() {
    process.destroy();
    script.toFile().delete();
  }
}
