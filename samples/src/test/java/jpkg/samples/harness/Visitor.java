package jpkg.samples.harness;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Starts a server on a free port of the loopback address, and asks it as a browser would. */
public final class Visitor implements AutoCloseable {
  /** A request, with what its answer must be. */
  static final class Question {
    String path = "/";
    String method = "GET";
    Map<String, String> headers = Map.of();
    @Nullable JsonElement body;
    int status = 200;
    @Nullable String match;
  }

  private static final String LOOPBACK = "127.0.0.1";
  private static final Duration PATIENCE = Duration.ofMinutes(1);
  private static final Pattern ASSET =
      Pattern.compile(
          "<(?:(?:script|img)\\b[^>]*? src|link\\b(?=[^>]*rel=\"(?:stylesheet|modulepreload|icon)\")[^>]*? href)=\"([^\"]+)\"");

  private final HttpClient client =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();
  private final Running server;
  private final String origin;

  public Visitor(Command command) throws IOException {
    int port;
    try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    origin = "http://" + LOOPBACK + ":" + port;
    server = command.env("HOST", LOOPBACK).env("HOSTNAME", LOOPBACK).env("PORT", port).start();
    Instant deadline = Instant.now().plus(PATIENCE);
    while (!listens(port)) {
      if (!server.process().isAlive() || Instant.now().isAfter(deadline)) {
        throw new AssertionError("it didn't listen: " + stop());
      }
      LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
    }
  }

  private static boolean listens(int port) {
    try (var socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      return socket.isConnected();
    } catch (IOException notYet) {
      return false;
    }
  }

  /** The content type and body of a page that must be there. */
  public String get(String path) throws IOException {
    var question = new Question();
    question.path = path;
    return answer(question, send(question));
  }

  /** Posts a file as a form's field, which the server must accept. */
  public void upload(String path, String field, Path file) throws IOException {
    String boundary = "the-visitors-boundary";
    String form =
        "--%s\r\ncontent-disposition: form-data; name=\"%s\"; filename=\"%s\"\r\n\r\n%s\r\n--%1$s--\r\n"
            .formatted(boundary, field, file.getFileName(), Files.readString(file, ISO_8859_1));
    var question = new Question();
    question.method = "POST";
    question.path = path;
    question.headers = Map.of("content-type", "multipart/form-data; boundary=" + boundary);
    send(question, BodyPublishers.ofString(form, ISO_8859_1));
  }

  /** The answers to a request, and to those for its page's scripts, styles and images. */
  Map<String, String> ask(Question question) throws IOException {
    HttpResponse<String> response = send(question);
    var answers = new LinkedHashMap<>(Map.of(question.path, answer(question, response)));
    for (MatchResult asset : ASSET.matcher(response.body()).results().toList()) {
      String url = response.uri().resolve(asset.group(1).replace("&amp;", "&")).toString();
      if (url.startsWith(origin + "/")) {
        String path = url.substring(origin.length());
        answers.put(path, get(path));
      }
    }
    return answers;
  }

  private HttpResponse<String> send(Question question) throws IOException {
    JsonElement body = question.body;
    String text = body == null ? "" : body.isJsonPrimitive() ? body.getAsString() : body.toString();
    return send(question, BodyPublishers.ofString(text));
  }

  private HttpResponse<String> send(Question question, BodyPublisher content) throws IOException {
    var request = HttpRequest.newBuilder(URI.create(origin + question.path)).timeout(PATIENCE);
    JsonElement body = question.body;
    if (body != null && !body.isJsonPrimitive()) {
      request.header("content-type", "application/json");
    }
    question.headers.forEach(request::setHeader);
    request.method(question.method, content);
    HttpResponse<String> response =
        client.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString(ISO_8859_1)).join();
    assertThat(response.statusCode())
        .as("%s %s, from a server that said: %s", question.method, question.path, serverOutput())
        .isEqualTo(question.status);
    return response;
  }

  private String answer(Question question, HttpResponse<String> response) {
    String body = response.body().replace(origin, "<origin>");
    if (question.match != null) {
      assertThat(body).containsPattern(question.match);
      body =
          Pattern.compile(question.match)
              .matcher(body)
              .results()
              .map(MatchResult::group)
              .toList()
              .toString();
    }
    return response.headers().firstValue("content-type").orElse("") + "\n" + body;
  }

  String serverOutput() throws IOException {
    return server.out() + server.err();
  }

  private Result stop() throws IOException {
    List<ProcessHandle> family = new ArrayList<>(server.process().descendants().toList());
    family.add(server.process().toHandle());
    family.forEach(ProcessHandle::destroy);
    for (ProcessHandle member : family) {
      member.onExit().completeOnTimeout(member, 10, TimeUnit.SECONDS).join().destroyForcibly();
    }
    return server.await();
  }

  @Override
  public void close() throws IOException {
    stop();
  }
}
