package jpkg.internal.signing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.fetch.Digests;
import jpkg.internal.fetch.HttpRequest;
import jpkg.internal.fetch.ServiceClient;
import jpkg.internal.fetch.ServiceClient.Reply;
import jpkg.internal.json.Json;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** The requests of Apple's Notary API. Each is tried again while its fault may pass. */
final class NotaryApi {
  static final URI APPLE = URI.create("https://appstoreconnect.apple.com");

  private static final String REGION = "us-west-2";
  private static final int TRIES = 6;

  /** A minute's worth, since more is lost when a wait fails. */
  private static final int TRIES_IN_A_WAIT = 8;

  private static final Pattern S3_MESSAGE = Pattern.compile("<Message>([^<]*)</Message>");

  /** The name that a submission was given, and what has become of it. */
  record Submission(@Nullable String name, String status) {
    boolean isInProgress() {
      return status.equals("In Progress");
    }
  }

  /** The notary doesn't answer, or not as it should. */
  static final class Fault extends Exception {
    private static final long serialVersionUID = 1;

    /** Of the answer, or 0. */
    final int status;

    Fault(int status, String message) {
      super(message);
      this.status = status;
    }

    boolean refusesKey() {
      return status == 401 || status == 403;
    }
  }

  private final URI server;
  private final NotaryKey key;
  private final ServiceClient client;
  private final Duration firstPause;

  NotaryApi(URI server, NotaryKey key, ServiceClient client, Duration firstPause) {
    this.server = server;
    this.key = key;
    this.client = client;
    this.firstPause = firstPause;
  }

  /** What a submission's id means something to. */
  String account() {
    return server + " " + key.issuer();
  }

  /** Asks for the team's submissions, only to learn whether the key is taken. */
  void tryKey() throws Fault, InterruptedException {
    send(2, () -> withToken(HttpRequest.get(address(""))));
  }

  /** Gives the submission's id, once the notary has the whole file. */
  String submit(String name, Path zip) throws IOException, Fault, InterruptedException {
    byte[] fields =
        new Gson()
            .toJson(Map.of("submissionName", name, "sha256", Digests.sha256(zip)))
            .getBytes(UTF_8);
    JsonObject created =
        json(
            send(
                TRIES, () -> withToken(HttpRequest.post(address(""), "application/json", fields))));
    var login =
        new S3Login(
            REGION, attribute(created, "awsAccessKeyId"), attribute(created, "awsSecretAccessKey"));
    Map<String, String> session =
        Map.of("x-amz-security-token", attribute(created, "awsSessionToken"));
    URI place =
        uploadAddress(attribute(created, "bucket"), S3Login.escape(attribute(created, "object")));
    try {
      send(TRIES, () -> login.put(place, zip, session, Instant.now()));
    } catch (Fault refused) {
      // Here a 403 says nothing of the user's key.
      throw new Fault(0, "the upload failed: " + refused.getMessage());
    }
    return required(created, "data", "id");
  }

  Submission find(String id) throws Fault, InterruptedException {
    JsonObject found =
        json(
            send(
                TRIES_IN_A_WAIT,
                () -> withToken(HttpRequest.get(address("/" + S3Login.escape(id))))));
    return new Submission(
        Json.text(at(found, "data", "attributes", "name")), attribute(found, "status"));
  }

  JsonObject log(String id) throws Fault, InterruptedException {
    JsonObject pointer =
        json(
            send(
                TRIES,
                () -> withToken(HttpRequest.get(address("/" + S3Login.escape(id) + "/logs")))));
    URI url =
        ServiceClient.address(
            attribute(pointer, "developerLogUrl"), "the address of the notary's log");
    // It lies on another host, which must not get the token.
    return json(send(TRIES, () -> HttpRequest.get(url)));
  }

  private URI address(String rest) {
    return server.resolve("/notary/v2/submissions" + rest);
  }

  /** A server that stands in for Apple's gets the upload too. */
  private URI uploadAddress(String bucket, String object) {
    return server.equals(APPLE)
        ? URI.create("https://" + bucket + ".s3." + REGION + ".amazonaws.com/" + object)
        : server.resolve("/" + S3Login.escape(bucket) + "/" + object);
  }

  private HttpRequest withToken(HttpRequest request) {
    return request.authorized("Bearer " + key.newToken());
  }

  private Reply send(int tries, IOSupplier<HttpRequest> maker) throws Fault, InterruptedException {
    for (int attempt = 1; ; attempt++) {
      Fault fault;
      boolean mayPass = true;
      try {
        HttpRequest request = maker.get();
        Reply reply = client.call(request);
        if (reply.isSuccess()) {
          return reply;
        }
        fault =
            new Fault(
                reply.status(),
                "it answered with HTTP status " + reply.status() + reasonIn(reply, request));
        // A token may expire on its way, as when the machine sleeps.
        mayPass =
            reply.isPassingFault()
                || isStalledUpload(reply)
                || (reply.status() == 401 && attempt < 3);
      } catch (IOException e) {
        fault = new Fault(0, String.valueOf(e.getMessage()));
      }
      if (!mayPass || attempt == tries) {
        throw fault;
      }
      Thread.sleep(firstPause.toMillis() << (attempt - 1));
    }
  }

  private static boolean isStalledUpload(Reply reply) {
    return new String(reply.body(), UTF_8).contains("<Code>RequestTimeout</Code>");
  }

  /** Apple's words or Amazon's, less any secret that they quote. */
  private static String reasonIn(Reply reply, HttpRequest request) {
    Matcher amazons = S3_MESSAGE.matcher(new String(reply.body(), UTF_8));
    String reason = amazons.find() ? amazons.group(1) : applesReason(json(reply));
    for (String header : List.of("Authorization", "x-amz-security-token")) {
      String secret = request.headers().getOrDefault(header, "").replace("Bearer ", "");
      reason = secret.isEmpty() ? reason : reason.replace(secret, "***");
    }
    return reason.isBlank() ? "" : " (" + Causes.oneLine(reason) + ")";
  }

  private static String applesReason(JsonObject answer) {
    JsonElement error =
        answer.get("errors") instanceof JsonArray errors && !errors.isEmpty()
            ? errors.get(0)
            : answer;
    return Stream.of("detail", "title", "description")
        .map(field -> Json.text(at(error, field)))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse("");
  }

  /** Empty if the answer is no JSON. */
  private static JsonObject json(Reply reply) {
    try {
      return Json.parse(reply.body(), "") instanceof JsonObject object ? object : new JsonObject();
    } catch (Failure noJson) {
      return new JsonObject();
    }
  }

  private static String attribute(JsonObject answer, String name) throws Fault {
    return required(answer, "data", "attributes", name);
  }

  private static String required(JsonObject answer, String... path) throws Fault {
    String text = Json.text(at(answer, path));
    if (text == null) {
      throw new Fault(0, "its answer has no " + String.join(".", path));
    }
    return text;
  }

  private static @Nullable JsonElement at(JsonElement answer, String... path) {
    JsonElement value = answer;
    for (String key : path) {
      value = value instanceof JsonObject object ? object.get(key) : null;
    }
    return value;
  }
}
