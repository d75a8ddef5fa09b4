package jpkg.samples;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static jpkg.samples.HomeApp.printed;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import jpkg.samples.harness.Command;
import jpkg.samples.harness.Jpkg;
import jpkg.samples.harness.Result;
import jpkg.samples.harness.Sandbox;
import jpkg.samples.harness.Txtar;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What git ignores, from the terminal to the running executable. */
class ShipsIT {
  @TempDir Path scratch;

  @Test
  void aStrictBuildHoldsWhatTheServerNeedsAndNothingPrivate() throws IOException {
    Path app =
        Txtar.write(
            scratch.resolve("app"),
            """
            -- package.json --
            {"name": "shop", "scripts": {"start": "node dist/server.js"}}
            -- .gitignore --
            dist
            data
            local
            secrets.json
            -- data/seed.json --
            -- data/users.json --
            PRIVATE users
            -- secrets.json --
            PRIVATE token
            -- .vscode/sftp.json --
            PRIVATE password
            -- local/hooks.js --
            console.log('hook');
            -- local/customers.csv --
            PRIVATE rows
            -- dist/secrets.json --
            PRIVATE token
            -- dist/avatars/me.png --
            PRIVATE face
            -- dist/mail/upload/en.hbs --
            thanks
            -- dist/server.js --
            const fs = require('fs');
            try { require('../local/hooks.js'); } catch {}
            fs.writeFileSync(`${__dirname}/avatars/${process.pid}`, '');
            console.log(fs.existsSync('data/seed.json'), fs.readFileSync([__dirname, 'mail/upload/en.hbs'].join('/'), 'utf8'));
            """);
    Path settings = Txtar.write(scratch.resolve("settings"), "-- git/ignore --\n.vscode");
    Command.of("git", "init", "-q").in(app).run().succeeded();
    Command.of("git", "add", "--force", "data/seed.json").in(app).run().succeeded();
    Path server = scratch.resolve("shop");

    Result built =
        Jpkg.command("build", app, "-o", server, "--strict", "--compress", "none")
            .env("XDG_CONFIG_HOME", settings)
            .run()
            .succeeded();

    assertThat(built.out())
        .contains("Shipped though git ignores them: dist, local/hooks.js\n")
        .contains("Left out as git ignores them: .vscode, dist/avatars, dist/secrets.json\n");
    assertThat(new String(Files.readAllBytes(server), ISO_8859_1))
        .doesNotContainPattern("PRIVATE [a-z]");
    assertThat(printed(Sandbox.in(scratch).command(server))).isEqualTo("hook\ntrue thanks");
  }

  @Test
  void anIgnoredConfigIsLeftToTheHomeAsTheWarningSays() throws IOException {
    Path app =
        Txtar.write(
            scratch.resolve("app"),
            """
            -- package.json --
            {"name": "shop", "scripts": {"start": "node server.js"}}
            -- .gitignore --
            config.json
            -- config.json --
            {"token": "the developer's"}
            -- server.js --
            console.log(require('./config.json').token);
            """);
    Path server = scratch.resolve("shop");
    assertThat(Jpkg.command("build", app, "-o", server, "--strict").run().err())
        .contains(
            "warning: server.js:1: it reads config.json",
            "\"assets\": [\"config.json\"]",
            "\"ignore\": [\"config.json\"]");

    Files.writeString(app.resolve(".pkgrc"), "{\"ignore\": [\"config.json\"]}");
    Jpkg.build(app, "host", server);
    Sandbox sandbox = Sandbox.in(scratch);
    Files.writeString(sandbox.cwd().resolve("config.json"), "{\"token\": \"the operator's\"}");
    assertThat(printed(sandbox.command(server))).isEqualTo("the operator's");
  }

  /** The workspace's root ships with a member, so the app's own folder lies deeper than before. */
  @ParameterizedTest
  @ValueSource(strings = {"\"bin\": \"main.js\"", "\"scripts\": {\"start\": \"node main.js\"}"})
  void aHomeKeepsItsDataWhenTheAppJoinsAWorkspaceAndLeavesIt(String start) throws IOException {
    Path root =
        Txtar.write(
            scratch.resolve("root"),
            """
            -- apps/a/package.json --
            {"name": "a", %s}
            -- apps/a/data/count --
            -- apps/a/data/deleted --
            -- apps/a/data/copied --
            -- apps/a/main.js --
            const fs = require('fs');
            const data = `${__dirname}/data`;
            if (process.argv[2]) fs.rmSync(`${data}/deleted`);
            fs.appendFileSync(`${data}/count`, 'x');
            fs.closeSync(fs.openSync(`${data}/copied`, 'r+'));
            console.log(fs.readdirSync(data).map((name) => `${name}=${fs.readFileSync(`${data}/${name}`)}`).join());
            """
                .formatted(start));
    Path alone = Jpkg.build(root.resolve("apps/a"), "host", scratch.resolve("alone"));
    Files.writeString(root.resolve("package.json"), "{\"workspaces\": [\"apps/*\"]}");
    Files.writeString(root.resolve("apps/a/data/copied"), "2");
    Path member = Jpkg.build(root.resolve("apps/a"), "host", scratch.resolve("member"));
    Sandbox sandbox = Sandbox.in(scratch);

    assertThat(printed(sandbox.command(alone, "delete"))).isEqualTo("copied=,count=x");
    assertThat(printed(sandbox.command(member))).isEqualTo("copied=2,count=xx");
    assertThat(printed(sandbox.command(alone))).isEqualTo("copied=,count=xxx");

    if (start.contains("scripts")) {
      Path home =
          Txtar.write(
              scratch.resolve("format-1"),
              "-- .jpkg/home.json --\n{\"app\": \"a\"}\n-- .jpkg/released/data/deleted.mark --\n");
      assertThat(printed(sandbox.command(member).in(home))).isEqualTo("copied=2,count=x");
    }
  }
}
