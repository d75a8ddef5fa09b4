package jpkg.samples.jvm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.List;
import java.util.regex.Pattern;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import jpkg.samples.harness.Command;
import jpkg.samples.harness.Running;
import jpkg.samples.harness.Sandbox;
import jpkg.samples.harness.Txtar;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Published jars do real work packaged, and answer as they do under {@code java -jar}. */
class PublishedJarsIT {
  static final List<String> QUERY =
      List.of(
          "-url",
          "jdbc:h2:./shop",
          "-sql",
          "drop all objects; create table sale(item varchar, price int);"
              + " insert into sale values ('tea', 3), ('tea', 4), ('rye', 5);"
              + " select item, sum(price) from sale group by item order by item");

  @TempDir Path scratch;

  @Test
  void formatter() throws IOException {
    Sandbox sandbox = Sandbox.in(scratch);
    String source = "import java.util.*;class A{int f(int x){return x+1;}}";
    Path app = Jvm.build(Jvm.FORMATTER, scratch.resolve("format"));
    assertThat(sandbox.command(app, "-").stdin(source).run().succeeded().out())
        .contains("    return x + 1;\n")
        .isEqualTo(sandbox.command(Jvm.JAVA, "-jar", Jvm.FORMATTER, "-").stdin(source).run().out());
    assertThat(Jvm.inspect(app, "--sbom"))
        .contains(
            "pkg:maven/com.google.googlejavaformat/google-java-format@1.28.0",
            "pkg:maven/com.google.guava/guava@",
            "pkg:generic/openjdk@");
  }

  @Test
  void databaseShell() throws IOException {
    Sandbox sandbox = Sandbox.in(scratch);
    Path app = Jvm.build(Jvm.H2, scratch.resolve("h2"), "--main-class", "org.h2.tools.Shell");
    assertThat(untimed(sandbox.command(app, QUERY)))
        .contains("tea  | 7")
        .isEqualTo(untimed(sandbox.command(Jvm.JAVA, "-cp", Jvm.H2, "org.h2.tools.Shell", QUERY)));
  }

  @Test
  void httpsServer() throws Exception {
    Sandbox sandbox = Sandbox.in(scratch);
    Txtar.write(
        sandbox.cwd(),
        """
        -- mappings/greeting.json --
        {"request": {"urlPath": "/greeting"},
         "response": {"body": "Hello, {{request.query.name}}!", "transformers": ["response-template"]}}
        """);
    Path keys = scratch.resolve("keys.p12");
    Command.of(Jvm.HOME.resolve("bin/keytool"), "-genkeypair", "-keyalg", "EC", "-dname", "CN=test")
        .args("-ext", "san=ip:127.0.0.1", "-keystore", keys, "-storepass", "password")
        .run()
        .succeeded();
    Path app = Jvm.build(Jvm.WIREMOCK, scratch.resolve("server"));
    assertThat(greeting(sandbox.command(app), keys))
        .endsWith("Hello, Ada!")
        .isEqualTo(greeting(sandbox.command(Jvm.JAVA, "-jar", Jvm.WIREMOCK), keys));
  }

  @Test
  void anAppWithJdbcAndLoggingIsAtMost45Megabytes() throws IOException {
    String source =
        """
        class Ledger {
          public static void main(String[] args) throws Exception {
            var sum = java.sql.DriverManager.getConnection("jdbc:h2:mem:").createStatement()
                .executeQuery("select sum(x) from system_range(1, 100)");
            sum.next();
            java.util.logging.Logger.getLogger("ledger").info("total " + sum.getInt(1));
          }
        }
        """;
    byte[] ballast = new byte[3_000_000 - (int) Files.size(Jvm.H2)];
    Path jar =
        Jar.with("Main-Class: Ledger")
            .classes(Jar.compile(source), "")
            .add("ballast", ballast)
            .writeTo(scratch.resolve("ledger.jar"));
    Path app = Jvm.build(jar, scratch.resolve("ledger"), "--class-path", Jvm.H2);
    assertThat(Sandbox.in(scratch).command(app).run().succeeded().err())
        .contains("INFO: total 5050");
    assertThat(Files.size(app)).isLessThanOrEqualTo(45_000_000);
  }

  static String untimed(Command shell) throws IOException {
    return shell.run().succeeded().out().replaceAll("\\d+ ms", "").replace("\r", "");
  }

  /** The cipher suite and the body of an answer. */
  private static String greeting(Command server, Path keys) throws Exception {
    Running running =
        server
            .args(
                "--disable-http",
                "--bind-address",
                "127.0.0.1",
                "--https-port",
                0,
                "--https-keystore",
                keys,
                "--keystore-type",
                "PKCS12")
            .start();
    try {
      Pattern line = Pattern.compile("https-port:\\s+(\\d+)\\s");
      Jvm.await(
          "the server", () -> line.matcher(running.out()).find() || !running.process().isAlive());
      String port = line.matcher(running.out()).results().findFirst().orElseThrow().group(1);
      var connection =
          (HttpsURLConnection)
              URI.create("https://127.0.0.1:" + port + "/greeting?name=Ada")
                  .toURL()
                  .openConnection();
      connection.setSSLSocketFactory(trusting(keys).getSocketFactory());
      try (InputStream body = connection.getInputStream()) {
        return connection.getCipherSuite() + " " + new String(body.readAllBytes(), UTF_8);
      }
    } finally {
      running.process().destroy();
      running.await();
    }
  }

  private static SSLContext trusting(Path keys) throws Exception {
    var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    trust.init(KeyStore.getInstance(keys.toFile(), "password".toCharArray()));
    var context = SSLContext.getInstance("TLS");
    context.init(null, trust.getTrustManagers(), null);
    return context;
  }
}
