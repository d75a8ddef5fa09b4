package jpkg.samples.release;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import jpkg.samples.harness.Apps;
import jpkg.samples.harness.Command;
import jpkg.samples.harness.Running;
import jpkg.samples.harness.StockNode;

/**
 * A Verdaccio on loopback, which knows no other registry. Only users who have logged in may
 * publish.
 */
final class Registry implements AutoCloseable {
  final String url;
  private final Running server;

  Registry(Path folder) throws IOException, InterruptedException {
    Apps.install("servers/verdaccio/app", folder);
    Files.writeString(
        folder.resolve("config.yaml"),
        """
        storage: ./storage
        max_body_size: 200mb
        web: {enable: false}
        auth: {htpasswd: {file: ./htpasswd}}
        packages: {'**': {access: $all, publish: $authenticated}}
        """);
    try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      url = "http://127.0.0.1:" + free.getLocalPort() + "/";
    }
    server =
        Command.of(
                StockNode.binary("host"),
                "node_modules/.bin/verdaccio",
                "--config",
                "config.yaml",
                "--listen",
                url)
            .in(folder)
            .start();
    while (!server.out().contains("http address")) {
      assertThat(server.process().isAlive()).as(server.out() + server.err()).isTrue();
      Thread.sleep(50);
    }
  }

  /** That of a new user. */
  String token() throws IOException {
    String user = "{\"name\": \"maker\", \"password\": \"a long secret\"}";
    String answer =
        Command.of(
                "curl",
                "--silent",
                "--noproxy",
                "*",
                "-X",
                "PUT",
                "--json",
                user,
                url + "-/user/org.couchdb.user:maker")
            .run()
            .succeeded()
            .out();
    return JsonParser.parseString(answer).getAsJsonObject().get("token").getAsString();
  }

  @Override
  public void close() throws IOException {
    server.process().destroy();
    server.await();
  }
}
