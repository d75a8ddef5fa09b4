package jpkg.samples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import jpkg.samples.harness.CheckedApp;
import jpkg.samples.harness.Command;
import jpkg.samples.harness.Jpkg;
import jpkg.samples.harness.Result;
import jpkg.samples.harness.Running;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code jpkg check} holds a server's executable against plain Node. */
class CheckServersIT {
  /** It ignores PORT, and serves files from its folder. */
  private static final String SITE =
      """
      -- package.json --
      {"name": "site", "scripts": {"start": "node server"}, "pkg": {"ignore": ["motd.txt"]}}
      -- .gitignore --
      *.hidden
      motd.txt
      .env
      uploads
      -- .env --
      OWNER=operator
      -- motd.txt --
      -- uploads/a.txt --
      -- guests.hidden --
      -- page.html --
      <h1>Old</h1>
      -- site.css --
      body { background: url(back.hidden) }
      -- back.hidden --
      -- server.js --
      const fs = require('fs'), isPacked = !process.execPath.endsWith('node');
      process.loadEnvFile();
      if (process.env.BREAK === (isPacked ? 'packed' : 'plain')) throw new Error('no start');
      const pages = {
        '/': () => `<p nonce="${crypto.randomUUID()}">${process.env.OWNER} at ${Date.now()}</p><img src="/uploads/a.txt?v=${Date.now()}">`
          + `<script src=/motd.txt></script><script src="${process.env.OTHER}/a.js"></script>`,
        '/styled': () => '<link rel="stylesheet" href="site.css">',
        '/way': () => `<p>${Math.random()} ${isPacked ? 'packed' : 'plain'}</p>`,
        '/guests': () => fs.readFileSync('guests.hidden'),
        '/sign': () => fs.appendFileSync('guests.hidden', 'me'),
        '/crash': () => isPacked ? process.exit(3) : 'fine',
      };
      const server = require('http').createServer((request, response) => {
        const path = request.url.split('?')[0], location = { '/moved': '/way', '/away': process.env.OTHER }[path];
        if (location) return response.writeHead(302, { location }).end();
        response.setHeader('content-type', path.endsWith('.css') ? 'text/css' : 'text/html');
        if (pages[path]) response.end(pages[path]());
        else fs.readFile(__dirname + path, (error, bytes) => response.writeHead(error ? 404 : 200).end(bytes));
      }).listen(0, '127.0.0.1', () => console.log(`port ${server.address().port}.`));
      """;

  @TempDir Path scratch;

  @Test
  void passesAServerWithTheOperatorsFilesAndAsksNoOtherHost() throws IOException {
    CheckedApp app = CheckedApp.build(scratch, SITE);
    try (var other = new ServerSocket(0, 8, InetAddress.getLoopbackAddress())) {
      String origin = "http://127.0.0.1:" + other.getLocalPort();

      Result checked =
          app.check("--get", "/", "--get", "/away", "--get", "/guests")
              .env("OTHER", origin)
              .env("HTTP_PROXY", origin)
              .env("NODE_USE_ENV_PROXY", "1")
              .env("NODE_NO_WARNINGS", "1")
              .run();

      assertThat(checked.succeeded().out())
          .contains("matches plain Node in its answers to 5 requests");
      assertThat(checked.err())
          .containsSubsequence(
              "stay out as your data", "guests.hidden", "motd.txt", "uploads/a.txt")
          .doesNotContain("assets");
      other.setSoTimeout(1);
      assertThatThrownBy(other::accept).isInstanceOf(SocketTimeoutException.class);
    }
  }

  @Test
  void showsHowAServerDiffers() throws IOException {
    CheckedApp app = CheckedApp.build(scratch, SITE);
    Files.writeString(app.folder().resolve("page.html"), "<h1>New</h1>\n");

    assertThat(failure(app.check("--get", "/styled")))
        .contains(
            "in the answer to GET /back.hidden",
            "executable: 404",
            "the executable lacks back.hidden");
    assertThat(failure(app.check("--get", "/page.html")))
        .contains(
            "plain Node: <h1>New</h1>",
            "executable: <h1>Old</h1>",
            "an older version of page.html");
    assertThat(failure(app.check("--get", "/moved")))
        .contains("in the body of GET /way", " packed</p>");
    assertThat(failure(app.check("--get", "/crash"))).contains("executable: no answer");
    assertThat(failure(app.check("--get", "/").env("BREAK", "packed")))
        .contains("executable: it exited with 1 before it listened", "Error: no start");
    assertThat(failure(app.check("--get", "/").env("BREAK", "plain")))
        .contains("can't be asked under plain Node", "Error: no start");
    assertThat(app.check("--get", "http://localhost/").run().exit()).isEqualTo(2);
  }

  @Test
  void whatGitTracksIsNeverTheOperators() throws IOException {
    CheckedApp app =
        CheckedApp.build(
            scratch,
            """
            -- package.json --
            {"name": "site", "scripts": {"start": "node server.js"}}
            -- public/index.html --
            <script type="module" src="main.js"></script>
            -- public/main.js --
            import './late.js';
            -- server.js --
            const fs = require('fs');
            fs.mkdirSync('public', { recursive: true });
            require('http').createServer(({ url }, response) => fs.readFile(`public${url}`, (error, body) => {
              response.writeHead(error ? 404 : 200, { 'content-type': url.endsWith('.js') ? 'text/javascript' : 'text/html' }).end(body);
            })).listen(process.env.PORT, '127.0.0.1');
            """);
    Files.createFile(app.folder().resolve("public/late.js"));
    assertThat(failure(app.check("--get", "/index.html", "--get", "/typo")))
        .contains("the executable lacks public/late.js", "the server has nothing at /typo");
  }

  @Test
  void comparesWhatTheUserBrowsed() throws IOException, InterruptedException {
    Running check = CheckedApp.build(scratch, SITE).check().start();
    String port = awaitOutput(check, ".").replaceAll("\\D", "");
    assertThat(check.err()).contains("Use the site, and then press Ctrl-C");
    var url = URI.create("http://127.0.0.1:" + port + "/way").toURL();
    try (InputStream page = url.openConnection(Proxy.NO_PROXY).getInputStream()) {
      assertThat(page).asString(UTF_8).contains("plain");
    }

    check.process().destroy();

    Result checked = check.await();
    assertThat(checked.exit()).isEqualTo(1);
    assertThat(checked.err()).contains("in the body of GET /way");
  }

  @Test
  void aSignalLeavesNothingRunning() throws IOException, InterruptedException {
    CheckedApp app =
        CheckedApp.build(
            scratch,
            """
        -- package.json --
        {"name": "site", "scripts": {"start": "node server.js"}}
        -- server.js --
        const { execSync, spawn } = require('child_process');
        process.on('SIGTERM', () => {});
        const daemon = spawn('/bin/sleep', ['100'], { detached: true, stdio: 'ignore', env: {} });
        const orphan = `${execSync('sleep 100 >/dev/null 2>&1 & echo $!')}`.trim();
        require('fs').writeFileSync(process.env.IDS, `${process.pid} ${daemon.pid} ${orphan}`);
        setTimeout(() => {}, 100_000);
        """);
    Path ids = Files.createFile(scratch.resolve("ids"));
    Running check = app.check("--get", "/").env("IDS", ids).start();
    while (check.process().isAlive() && Files.size(ids) == 0) {
      Thread.sleep(50);
    }
    List<ProcessHandle> family =
        Stream.of(Files.readString(ids).split(" "))
            .map(id -> ProcessHandle.of(Long.parseLong(id)).orElseThrow())
            .toList();

    check.process().destroy();

    assertThat(check.await().err()).contains("jpkg was interrupted");
    assertThat(family).hasSize(3).allMatch(member -> member.info().command().isEmpty());
    assertThat(app.temporary()).isEmptyDirectory();
  }

  @Test
  void runsTheScriptThatWasBuiltThoughTheStartScriptsNameBeginsIt() throws IOException {
    CheckedApp app =
        CheckedApp.build(
            scratch,
            """
        -- package.json --
        {"name": "site", "scripts": {"start": "node server"}}
        -- server.js --
        console.log('new');
        -- server-old.js --
        console.log('old');
        """);
    Jpkg.build(app.folder().resolve("server-old.js"), "host", app.executable());

    assertThat(app.check().run().succeeded().out()).startsWith("old\n");
  }

  private static String failure(Command check) throws IOException {
    Result checked = check.run();
    assertThat(checked.exit()).as("%s", checked).isEqualTo(1);
    return checked.err();
  }

  private static String awaitOutput(Running check, String text)
      throws IOException, InterruptedException {
    while (check.process().isAlive() && !check.out().contains(text)) {
      Thread.sleep(50);
    }
    return check.out();
  }
}
