package jpkg.internal.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.regex.Pattern;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.fetch.Downloader.LoginWanted;
import org.jspecify.annotations.Nullable;

/** Downloads from one repository of a container registry, and logs in when it is asked to. */
final class Registry {
  private static final String MANIFEST_TYPES =
      String.join(
          ", ",
          "application/vnd.oci.image.index.v1+json",
          "application/vnd.oci.image.manifest.v1+json",
          "application/vnd.docker.distribution.manifest.list.v2+json",
          "application/vnd.docker.distribution.manifest.v2+json");

  private final ImageName image;
  private final FetchSettings settings;
  private final Downloader downloader;
  private final URI root;
  private @Nullable String authorization;

  Registry(ImageName image, FetchSettings settings, FetchListener listener) {
    this.image = image;
    this.settings = settings;
    downloader = new Downloader(settings, listener);
    // As for Docker, only a registry on this machine may do without TLS.
    URI plain = image.registryUrl("http");
    boolean isPlain = isLoopback(plain) && Set.of(200, 401, 404).contains(downloader.probe(plain));
    root = isPlain ? plain : image.registryUrl("https");
  }

  void downloadManifest(String tagOrDigest, Path file) throws IOException {
    download("/manifests/" + tagOrDigest, MANIFEST_TYPES, file);
  }

  void downloadBlob(String digest, Path file) throws IOException {
    download("/blobs/" + digest, "*/*", file);
  }

  /** Any request may be challenged, since a token can end during a long pull. */
  private void download(String path, String accept, Path file) throws IOException {
    URI url = URI.create(root + image.repository() + path);
    try {
      downloader.fetchOrChallenge(
          HttpRequest.get(url).with("Accept", accept).authorized(authorization), file);
    } catch (LoginWanted wanted) {
      DockerLogin login = DockerLogin.find(image.registry(), settings);
      try {
        authorization = answer(wanted, login, file.resolveSibling("token"));
        downloader.fetchOrChallenge(
            HttpRequest.get(url).with("Accept", accept).authorized(authorization), file);
      } catch (LoginWanted again) {
        throw refusal(
            login.isPresent()
                ? "it refuses the login from " + login.origin()
                : "it wants a login, and " + login.origin());
      }
    }
  }

  private @Nullable String answer(LoginWanted wanted, DockerLogin login, Path scratch)
      throws IOException, LoginWanted {
    for (String challenge : wanted.challenges) {
      if (challenge.matches("(?i)bearer .*")) {
        try {
          downloader.fetchOrChallenge(tokenRequest(challenge, login), scratch);
          return "Bearer " + tokenIn(scratch);
        } finally {
          Files.deleteIfExists(scratch);
        }
      }
    }
    return login.basic();
  }

  private HttpRequest tokenRequest(String challenge, DockerLogin login) {
    URI realm = Addresses.parseUrl(parameter(challenge, "realm"), "the registry's token service");
    if (realm.getScheme().equals("http") && !(isLoopback(root) && isLoopback(realm))) {
      throw refusal("its token service at " + realm.getHost() + " has no TLS");
    }
    String query =
        ("service=" + encode(parameter(challenge, "service")))
            + ("&scope=" + encode("repository:" + image.repository() + ":pull"));
    String refreshToken = login.refreshToken();
    if (refreshToken != null) {
      String grant = "&client_id=jpkg&grant_type=refresh_token&refresh_token=";
      byte[] form = (query + grant + encode(refreshToken)).getBytes(UTF_8);
      return HttpRequest.post(realm, "application/x-www-form-urlencoded", form);
    }
    URI url = URI.create(realm + (realm.getQuery() == null ? "?" : "&") + query);
    return HttpRequest.get(url).authorized(login.basic());
  }

  private String tokenIn(Path file) {
    try {
      JsonObject answer = DockerLogin.objectOf(Files.readString(file));
      String token = DockerLogin.text(answer, "token");
      return token.isEmpty() ? DockerLogin.text(answer, "access_token") : token;
    } catch (IOException e) {
      throw refusal("its token service gave no token");
    }
  }

  private static String parameter(String challenge, String name) {
    var found = Pattern.compile("(?i)[ ,]" + name + "=(\"[^\"]*|[^ ,]*)").matcher(challenge);
    return found.find() ? found.group(1).replace("\"", "") : "";
  }

  private static String encode(String text) {
    return URLEncoder.encode(text, UTF_8);
  }

  private static boolean isLoopback(URI url) {
    return url.getHost().matches("localhost|127(\\.\\d+){3}|\\[::1]");
  }

  /** Registries answer so for an image that doesn't exist, too. */
  private Failure refusal(String why) {
    String host = image.registry().equals(ImageName.DOCKER_HUB) ? "" : " " + image.registry();
    return new Failure(
        DiagnosticId.REGISTRY_LOGIN,
        "the registry doesn't hand out " + image.repository() + ": " + why,
        "Check the image's name. If it is private, run `docker login" + host + "`.");
  }
}
