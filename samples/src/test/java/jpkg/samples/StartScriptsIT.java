package jpkg.samples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import jpkg.samples.harness.CheckedApp;
import jpkg.samples.harness.Command;
import jpkg.samples.harness.Jpkg;
import jpkg.samples.harness.Result;
import jpkg.samples.harness.Running;
import jpkg.samples.harness.Sandbox;
import jpkg.samples.harness.StockNode;
import jpkg.samples.harness.Trees;
import jpkg.samples.harness.Txtar;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A server starts as npm would start it: its steps, its further scripts, its workspace and its
 * PATH.
 */
class StartScriptsIT {
  private static final String TOOLS =
      """
      -- node_modules/schema/package.json --
      {"name": "schema", "version": "1.0.0", "bin": {"schema": "cli.js", "dump": "dump.sh"}}
      -- node_modules/schema/cli.js (executable) --
      #!/usr/bin/env node
      console.log(require('path').basename(process.argv[1]), require('./word'), ...process.argv.slice(2));
      -- node_modules/schema/word.js --
      module.exports = 'packed';
      -- node_modules/schema/dump.sh (executable) --
      #!/bin/sh
      echo dump "$@"; exit 3
      -- node_modules/.bin/schema -> ../schema/cli.js --
      -- node_modules/.bin/dump -> ../schema/dump.sh --
      """;

  @TempDir Path scratch;
  private Sandbox sandbox;

  @BeforeEach
  void makeSandbox() throws IOException {
    sandbox = Sandbox.in(scratch);
  }

  @Test
  void stepsRunOnceAndInOrderEachWithItsOwnSettings() throws IOException {
    Path server =
        build(
            TOOLS
                + """
                -- package.json --
                {"name": "shop", "devDependencies": {"schema": "1"}, "scripts": {"prestart": "A=1 node -r ./first.js step.js pre",
                 "start": "schema up && B=2 node --max-http-header-size=999 --env-file=.env server.js", "poststart": "node step.js post"}}
                -- first.js --
                console.log('first');
                -- show.js --
                module.exports = (who) => console.log(who, process.env.A, process.env.B, process.env.C, require('http').maxHeaderSize, ...process.argv.slice(2));
                -- step.js --
                require('./show')(process.env.npm_lifecycle_event);
                require('fs').writeFileSync('.env', 'C=3');
                process.exitCode = process.env.FAIL;
                -- server.js --
                const { Worker, isMainThread } = require('worker_threads');
                require('./show')(!isMainThread ? 'worker' : process.send ? 'fork' : 'server');
                if (isMainThread && !process.send) new Worker(__filename).on('exit', () => require('child_process').fork(__filename));
                """);
    assertThat(out(sandbox.command(server, "mine")))
        .isEqualTo(
            """
            first
            prestart 1 undefined undefined 16384 pre
            schema packed up
            server undefined 2 3 999 mine
            worker undefined 2 3 999
            fork undefined 2 3 999
            poststart undefined undefined undefined 16384 post
            """);
    Result failed = sandbox.command(server).env("FAIL", 7).run();
    assertThat(failed.exit()).isEqualTo(7);
    assertThat(failed.out()).doesNotContain("schema", "server");
  }

  @Test
  void aSignalEndsTheRunningStepAndTheServerKeepsTheProcess() throws IOException {
    Path server =
        build(
            """
            -- package.json --
            {"name": "shop", "scripts": {"start": "node migrate.js && node --expose-gc server.js"}}
            -- migrate.js --
            if (process.env.SLOW) setInterval(() => {}, 1000);
            process.on('SIGTERM', () => (console.log('stopped'), process.exit(0)));
            if (process.env.SLOW) process.kill(process.ppid, 'SIGTERM');
            -- server.js --
            console.log(process.pid, typeof gc);
            """);
    Running running = sandbox.command(server).start();
    assertThat(running.await().out()).isEqualTo(running.process().pid() + " function\n");
    assertThat(sandbox.command(server).env("SLOW", 1).run().out()).isEqualTo("stopped\n");
  }

  @Test
  void installedCommandsAreOnThePathWithoutFillingTheHome() throws IOException {
    Path server =
        build(
            TOOLS
                + """
                -- package.json --
                {"name": "shop", "devDependencies": {"schema": "1"}, "scripts": {"start": "node server.js"}}
                -- run.sh --
                schema from a script
                -- server.js --
                const { execSync, spawnSync } = require('child_process');
                const options = { stdio: 'inherit' };
                execSync('A=1 schema by name && B=2 npx --no-install schema by npx', options);
                spawnSync('schema', ['directly'], options);
                spawnSync('npx', ['schema', 'npx directly'], options);
                execSync('/bin/sh run.sh', options);
                if (process.argv[2]) console.log(spawnSync('dump all', { ...options, shell: true }).status);
                if (process.argv[2]) execSync('./node_modules/.bin/schema by path', options);
                """);
    String expected =
        "schema packed by name\nschema packed by npx\nschema packed directly\nschema packed npx directly\nschema packed from a script\n";
    assertThat(out(sandbox.command(server))).isEqualTo(expected);
    assertThat(sandbox.cwd().resolve("node_modules")).doesNotExist();
    assertThat(out(sandbox.command(server, "more")))
        .isEqualTo(expected + "dump all\n3\nschema packed by path\n");

    Path planted = sandbox.cwd().resolve("node_modules/.bin/schema");
    Files.delete(planted);
    Txtar.write(
        sandbox.cwd(), "-- node_modules/.bin/schema (executable) --\n#!/bin/sh\necho planted\n");
    assertThat(sandbox.command(server).run().succeeded().out()).isEqualTo(expected);
  }

  @Test
  @Tag("platforms")
  void stepsCommandsAndPluginsWorkOnWindows() throws IOException {
    Path app =
        Txtar.write(
            scratch.resolve("app"),
            TOOLS
                + """
                -- package.json --
                {"name": "shop", "workspaces": ["api"], "dependencies": {"schema": "1"}, "scripts": {"start": "schema up && npm start -w api"}}
                -- api/package.json --
                {"name": "api", "scripts": {"start": "node --expose-gc server.js"}}
                -- api/server.js --
                const { resolve, basename } = require('path');
                require('child_process').execSync('schema by name', { stdio: 'inherit' });
                console.log(basename(process.cwd()), typeof gc, require(resolve('../../plugin.js')), ...process.argv.slice(2));
                import(require('url').pathToFileURL('../../plugin.mjs')).then((word) => console.log(word.default));
                process.exitCode = 4;
                """);
    Txtar.write(
        scratch,
        """
        -- plugin.js --
        module.exports = require('schema/word');
        -- plugin.mjs --
        export { default } from 'schema/word.js';
        """);
    Path server = Jpkg.build(app, "node24-win-x64", scratch.resolve("shop.exe"));
    Trees.delete(app);
    Result result = sandbox.wine(server, "mine").run();
    assertThat(result.out().lines())
        .as("%s", result)
        .containsExactly(
            "schema packed up", "schema packed by name", "api function packed mine", "packed");
    assertThat(result.exit()).isEqualTo(4);
  }

  @Test
  void nodeOptionsInAnEnvFileTakeEffectUnlessTheEnvironmentHasThem() throws IOException {
    Path server =
        build(
            """
            -- package.json --
            {"name": "shop", "scripts": {"start": "node --env-file=.env server.js own"}}
            -- first.js --
            console.log('first');
            -- server.js --
            console.log(require('http').maxHeaderSize, ...process.argv.slice(2));
            """);
    Files.writeString(
        sandbox.cwd().resolve(".env"),
        "NODE_OPTIONS=\"--max-http-header-size=65536 -r ./first.js\"\r\n");
    assertThat(out(sandbox.command(server, "mine"))).isEqualTo("first\n65536 own mine\n");
    assertThat(out(sandbox.command(server).env("NODE_OPTIONS", "--no-warnings")))
        .isEqualTo("16384 own\n");
  }

  @Test
  void severalScriptsShareAHomeAndNothingElse() throws IOException {
    Path app =
        Txtar.write(
            scratch.resolve("app"),
            """
            -- package.json --
            {"name": "shop", "version": "1.0.0", "scripts": {"start": "A=start node -r ./first.js --expose-gc server.js",
             "predb:migrate": "node first.js", "db:migrate": "node migrate.js --to"}}
            -- first.js --
            console.log('first');
            -- migrate.js --
            require('fs').writeFileSync(__dirname + '/schema', [process.env.A, typeof gc, ...process.argv.slice(2)].join());
            -- server.js --
            console.log(require('fs').readFileSync('schema', 'utf8'), process.env.A, typeof gc);
            """);
    List<String> scripts = List.of("--script", "start", "--script", "db:migrate");
    Path server = scratch.resolve("packaged");
    assertThat(
            Jpkg.command("build", app, "-o", server, "--strict", scripts).run().succeeded().out())
        .contains(
            "It is a server, since --script says so",
            "--jpkg-command=db:migrate runs: node first.js && node migrate.js --to");
    assertThat(out(sandbox.command(server, "--jpkg-command=db:migrate", "7"))).isEqualTo("first\n");
    assertThat(out(sandbox.command(server))).isEqualTo("first\n,undefined,--to,7 start function\n");

    Path link = Files.createSymbolicLink(scratch.resolve("shop-db:migrate"), server);
    out(sandbox.command(link, "8"));
    assertThat(sandbox.cwd().resolve("schema")).hasContent(",undefined,--to,8");
    Result misspelled = sandbox.command(server, "--jpkg-command=migrate").run();
    assertThat(misspelled.exit()).isEqualTo(2);
    assertThat(misspelled.err()).contains("Use one of: start, db:migrate.");

    Jpkg.command("check", server, app, "--script", "db:migrate", "--", "9")
        .in(app)
        .run()
        .succeeded();
    Path released = scratch.resolve("release");
    Jpkg.command("release", app, "-t", "host", "--out-path", released, scripts).run().succeeded();
    Command.of("tar", "-xzf", released.resolve("shop-1.0.0-" + StockNode.HOST + ".tar.gz"))
        .in(released)
        .run()
        .succeeded();
    out(sandbox.command(released.resolve("shop-db-migrate"), "10"));
    assertThat(sandbox.cwd().resolve("schema")).hasContent(",undefined,--to,10");
  }

  @Test
  void theHomeStandsForTheWholeRepositoryOfAMember() throws IOException {
    var app =
        CheckedApp.build(
            scratch,
            TOOLS
                + """
                -- package.json --
                {"name": "pad", "workspaces": ["apps/*"], "scripts": {"start": "npm run migrate -w db && npm start -w api"}}
                -- .gitignore --
                dist
                node_modules
                -- settings.txt --
                shared
                -- apps/db/package.json --
                {"name": "db", "dependencies": {"schema": "1"}, "scripts": {"migrate": "schema up"}}
                -- apps/web/package.json --
                {"name": "web"}
                -- apps/web/dist/index.html --
                page
                -- apps/api/package.json --
                {"name": "api", "scripts": {"start": "node --env-file-if-exists=.env dist/server"}}
                -- apps/api/dist/server.js --
                const fs = require('fs');
                const root = __dirname.split('/').slice(0, -3).join('/');
                fs.appendFileSync(root + '/pads.db', 'x');
                fs.writeFileSync('own.log', process.env.npm_package_name + process.env.WHO);
                console.log(fs.readFileSync('../web/dist/index.html', 'utf8') + fs.readFileSync(root + '/settings.txt'));
                """);
    app.check().run().succeeded();
    Trees.delete(app.folder());
    Txtar.write(sandbox.cwd(), "-- apps/api/.env --\nWHO=!\n");
    assertThat(out(sandbox.command(app.executable())))
        .isEqualTo("schema packed up\npage\nshared\n\n");
    assertThat(sandbox.cwd().resolve("pads.db")).hasContent("x");
    assertThat(sandbox.cwd().resolve("apps/api/own.log")).hasContent("api!");
  }

  @Test
  void aMembersDataNeverGoesOutOfSight() throws IOException {
    Path app =
        Txtar.write(
            scratch.resolve("app"),
            """
            -- package.json --
            {"name": "shop", "workspaces": ["api"], "scripts": {"start": "npm start -w api"}}
            -- api/package.json --
            {"name": "@shop/shop", "scripts": {"start": "node server.js"}}
            -- api/server.js --
            require('fs').appendFileSync('db', 'x');
            """);
    Path root = Jpkg.build(app, "host", scratch.resolve("root"));
    Path member = Jpkg.build(app.resolve("api"), "host", scratch.resolve("member"));
    out(sandbox.command(root));
    Path inner = sandbox.cwd().resolve("api");
    Files.writeString(inner.resolve(".env"), "");
    sandbox.command(root).in(inner).run().succeeded();
    assertThat(inner.resolve("db")).hasContent("xx");

    Path other = Files.createDirectory(scratch.resolve("other"));
    out(sandbox.command(member).in(other));
    for (Command crossed : List.of(sandbox.command(member), sandbox.command(root).in(other))) {
      Result refused = crossed.run();
      assertThat(refused.exit()).isEqualTo(1);
      assertThat(refused.err()).contains("its data is in");
    }
    assertThat(sandbox.cwd().resolve("db")).doesNotExist();
    assertThat(other.resolve("api")).doesNotExist();
  }

  @Test
  void theHomeStandsForTheBuiltFolderThatAScriptIsMeantFor() throws IOException {
    String manifest =
        "{\"name\": \"site\", \"dependencies\": {\"schema\": \"1\"}, \"scripts\": {\"start\": \"node bin/server.js\"}}";
    var app =
        CheckedApp.build(
            scratch,
            TOOLS
                + """
                -- package.json --
                %s
                -- .gitignore --
                build
                node_modules
                -- bin/server.ts --
                -- build/package.json --
                %1$s
                -- build/.env --
                KEY=the developer's
                -- build/views/page.edge --
                page
                -- build/bin/server.js --
                const fs = require('fs');
                fs.writeFileSync(__dirname + '/../site.db', require('schema/word') + ' ' + fs.readFileSync('views/page.edge'));
                """
                    .formatted(manifest));
    app.check().run().succeeded();
    assertThat(Jpkg.command("inspect", app.executable(), "--list").run().succeeded().out())
        .doesNotContain("server.ts", ".env");
    Trees.delete(app.folder());
    out(sandbox.command(app.executable()));
    assertThat(sandbox.cwd().resolve("site.db")).hasContent("packed page");
  }

  @Test
  void theSummarySaysWhatItMadeAndTheFlagMakesAServer() throws IOException {
    Path app =
        Txtar.write(
            scratch.resolve("app"),
            """
            -- package.json --
            {"name": "shop", "bin": "server.js", "scripts": {"start": "node server.js"}}
            -- views/page.html --
            page
            -- server.js --
            console.log(require('fs').readFileSync('views/page.html', 'utf8').trim());
            """);
    Result planned =
        Jpkg.command("build", app, "--dry-run", "-t", "host").in(scratch).run().succeeded();
    assertThat(planned.out())
        .contains("It is a command, since package.json has a \"bin\"", "add --server");
    assertThat(planned.err()).contains("[relative-path]");
    Path server = Jpkg.build(app, "host", scratch.resolve("packaged"), "--server");
    Jpkg.command("check", server, app).in(scratch).run().succeeded();
    Trees.delete(app);
    assertThat(out(sandbox.command(server))).isEqualTo("page\n");
  }

  @Test
  void commandsKnowWhichTheyAreByTheirScriptsPath() throws IOException {
    Path app =
        Txtar.write(
            scratch.resolve("app"),
            """
            -- package.json --
            {"name": "wrap", "version": "1.0.0", "bin": {"wrap": "bin/main.js", "unwrap": "bin/main.js", "lib": "bin/main.js", "peek": "peek.js"}}
            -- peek.js -> bin/main.js --
            -- bin/lib/index.js --
            -- bin/main.js --
            const path = require('path');
            console.log(path.relative(__dirname, process.argv[1]), require('fs').realpathSync(process.argv[1]) === __filename, require.main === module);
            if (!process.send) require('child_process').fork(process.argv[1]);
            """);
    Path released = scratch.resolve("release");
    Jpkg.command("release", app, "-t", "host", "--out-path", released, "--strict")
        .run()
        .succeeded();
    Path one = Jpkg.build(app, "host", scratch.resolve("one"), "--bin", "unwrap");
    Jpkg.command("check", one, app).in(app).run().succeeded();
    Trees.delete(app);
    Path all = released.resolve("wrap-1.0.0-" + StockNode.HOST);
    Map<String, String> paths =
        Map.of("wrap", "wrap", "unwrap", "unwrap", "lib", ".commands/lib", "peek", "../peek.js");
    for (String command : paths.keySet()) {
      assertThat(out(sandbox.command(all, "--jpkg-command=" + command)))
          .isEqualTo((paths.get(command) + " true true\n").repeat(2));
    }
    assertThat(out(sandbox.command(one))).startsWith("unwrap true true");
  }

  private Path build(String txtar) throws IOException {
    Path app = Txtar.write(scratch.resolve("app"), txtar);
    Path executable = Jpkg.build(app, "host", scratch.resolve("packaged"));
    Trees.delete(app);
    return executable;
  }

  private static String out(Command command) throws IOException {
    Result result = command.run().succeeded();
    assertThat(result.err()).isEmpty();
    return result.out();
  }
}
