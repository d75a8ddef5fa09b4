package jpkg.internal.config.node.start;

import static jpkg.internal.testing.Tree.failure;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonPrimitive;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import jpkg.internal.config.node.OpenProject;
import jpkg.internal.config.node.ProjectLocator;
import jpkg.internal.config.node.ProjectOptions;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Dialect;
import jpkg.internal.model.Options;
import jpkg.internal.model.Reporter;
import jpkg.internal.model.node.Project;
import jpkg.internal.model.node.StartCommand;
import jpkg.internal.model.node.Step;
import jpkg.internal.testing.Tree;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StartFinderTest {
  private static final String NEXT =
      """
      node_modules/next/package.json: {"bin": {"next": "bin/next"}}
      node_modules/next/bin/next
      .next/required-server-files.json: {}
      """;

  @TempDir Path temp;
  private final Reporter reporter =
      new Reporter((step, done, total) -> {}, OutputStream.nullOutputStream());

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '~',
      textBlock =
          """
          node app => app.js
          node .\\\\app.js --port 80 'a b' "c \\"d\\"" '$e' => app.js --port 80 a b c "d" $e
          A=1 cross-env B="x y" node app.js => A=1 B=x y app.js
          export A=1 && node app.js => A=1 app.js
          PORT=${PORT:-80} HOST=$HOST node app.js => PORT=80 app.js
          node -r ./a.js --import=b --env-file .env --expose-gc app.js -r => --require=./a.js --import=b --env-file=.env --expose-gc app.js -r
          NODE_OPTIONS='--max-old-space-size=99 -r a' node --title t app.js => --max-old-space-size=99 --require=a --title=t app.js
          A=1 npm run --silent serve -- --fast => A=1 B=2 app.js --slow --fast
          yarn serve --fast => B=2 app.js --slow --fast
          node --run serve => B=2 app.js --slow
          node app.js $npm_package_config_port 2>&1 # the usual => app.js 81
          tool go app.js => node_modules/@a/b/cli.js go app.js
          npx --yes tool => node_modules/@a/b/cli.js
          npm run serve -- a && npm run serve --loglevel silent => B=2 app.js --slow a && B=2 app.js --slow
          npm run absent --if-present && DEBUG=a.* node app.js '*.sql' --origin * => DEBUG=a.* app.js *.sql --origin *
          yarn tool go => node_modules/@a/b/cli.js go
          pnpm exec tool go => node_modules/@a/b/cli.js go
          tool -- tool => node_modules/@a/b/cli.js -- tool
          A=1 tool migrate && node --expose-gc app.js => A=1 node_modules/@a/b/cli.js migrate && --expose-gc app.js
          export A=1 && npm run serve -- -x && tool => A=1 B=2 app.js --slow -x && A=1 node_modules/@a/b/cli.js
          node --expose-gc ./node_modules/.bin/tool => --expose-gc node_modules/@a/b/cli.js
          """)
  void readsAScript(String script, String command) {
    withStart(script);
    assertThat(shown(start(temp))).isEqualTo(command);
    assertThat(ids()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          tsc && node app.js => unreadable-script => jpkg build app.js
          vite build && node app.js => unreadable-script => jpkg build app.js
          node app.js | tool => unreadable-script => jpkg build app.js
          node app.js > log => unreadable-script => jpkg build app.js
          node app.js $ARGS => unreadable-script => start:prod
          tool sql/*.sql && node app.js => unreadable-script => jpkg build app.js
          node app.js ~/data => unreadable-script => start:prod
          node -e 1 => unreadable-script => start:prod
          python3 app.py => unreadable-script => npm install
          npm start => unreadable-script => start:prod
          tool -- nodemon app.js => development-script => start:prod
          tool migrate; node app.js => unreadable-script => jpkg build app.js
          tool migrate || node app.js => unreadable-script => jpkg build app.js
          tool watch & node app.js => development-script => jpkg build app.js
          mkdir data && node app.js => unreadable-script => jpkg build app.js
          ./seed.sh && node app.js => unreadable-script => jpkg build app.js
          node dist/migrate.js && node app.js => not-built => npm run build
          npm start -w api => unreadable-script => that package's folder
          npm start --workspaces => unreadable-script => that package's folder
          cd api && npm start => unreadable-script => that package's folder
          cd .. && node app.js => unreadable-script => that package's folder
          nodemon app.js => development-script => jpkg build app.js
          node --watch app.js => development-script => jpkg build app.js
          nest start => development-script => Build the project first
          vite => development-script => Build the project first
          tsx watch app.ts => development-script => start:prod
          node dist/app.js => not-built => npm run build
          tool ./build/server/index.js => not-built => npm run build
          """)
  void refusesAScript(String script, String id, String fix) {
    withStart(script);
    Finding error = failure(() -> start(temp));
    assertThat(error.id()).hasToString(id);
    assertThat(error.fix()).contains(fix);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          nodemon --watch lib app.js => app.js => []
          tsc && A=1 node app.js => A=1 app.js => [NOTE skipped-step]
          tsc && tool migrate && node app.js => node_modules/@a/b/cli.js migrate && app.js => [NOTE skipped-step]
          node app.js && tool report => * app.js && node_modules/@a/b/cli.js report => []
          test -f db && tool migrate && node app.js => app.js => [WARNING skipped-step]
          """)
  void theFileThatARefusalNamesIsAServer(String script, String command, String findings) {
    withStart(script);
    StartCommand start = start(temp.resolve("app.js"));
    assertThat(start.server()).isNotNull();
    assertThat(shown(start)).isEqualTo(command);
    assertThat(ids()).hasToString(findings);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          "scripts": {"start": "node ."} => index.js => true => []
          "scripts": {"start": "nodemon"} => index.js => true => []
          "scripts": {"start": "nest start", "start:prod": "A=1 node index"} => A=1 index.js => true => []
          "scripts": {"start": "node app.js"} => app.js => true => []
          "scripts": {"start": "A=1 node app"}, "main": "index.js" => A=1 app.js => true => []
          "scripts": {"start": "tool go app.js"} => node_modules/tool/cli.js go app.js => true => []
          "scripts": {"start": "tool watch"} => index.js => false => [WARNING start-runs-another]
          "scripts": {"start": "tool -- node index.js"} => index.js => false => [WARNING start-runs-another]
          "scripts": {"start": "tsx watch app.js"} => index.js => false => [WARNING start-runs-another]
          "scripts": {"start": "node .", "prestart": "tsc"} => index.js => true => [NOTE skipped-step]
          "scripts": {"start": "node .", "prestart": "npm run rebuild", "rebuild": "node app.js"} => index.js => true => [NOTE skipped-step]
          "scripts": {"start": "node .", "prestart": "node app.js"} => app.js && index.js => true => []
          "scripts": {"start": "node .", "poststart": "tool"} => * index.js && node_modules/tool/cli.js => true => []
          "scripts": {"start": "node index.js && node app.js"} => index.js && app.js => true => []
          "scripts": {"start": "node .", "prestart": "node gone.js"} => index.js => true => [WARNING skipped-step]
          "scripts": {"start": "node .", "prestart": "tool || true"} => index.js => true => [WARNING skipped-step]
          "scripts": {"start": "node .", "prestart": "tool watch"} => index.js => true => [WARNING skipped-step]
          "scripts": {"start": "NODE_EXTRA_CA_CERTS=a node ."} => NODE_EXTRA_CA_CERTS=a index.js => true => [WARNING startup-variable]
          "scripts": {"start": "node app.js"}, "bin": "app.js" => app.js => false => []
          "scripts": {} => index.js => false => []
          """)
  void mainStaysUnlessTheScriptRunsAnotherFile(
      String fields, String command, boolean server, String findings) {
    Tree.write(
        temp,
        "node_modules/tool/cli.js\nnode_modules/tool/package.json: {\"bin\": {\"tool\": \"cli.js\"}}");
    Tree.write(temp, "index.js\napp.js\npackage.json: {" + fields + "}");
    StartCommand start = start(temp);
    assertThat(shown(start)).isEqualTo(command);
    assertThat(start.server() != null).isEqualTo(server);
    assertThat(ids()).hasToString(findings);
  }

  @ParameterizedTest
  @CsvSource({
    "nodemon app.js, development-script",
    "tsc && node app.js, unreadable-script",
    "node dist/app.js, not-built"
  })
  void mainDoesNotStandInForAnotherFileUnlessItIsNamed(String script, String id) {
    withStart(script);
    Tree.write(temp, "index.js");
    assertThat(failure(() -> start(temp)).id()).hasToString(id);
    assertThat(shown(start(temp.resolve("index.js")))).isEqualTo("index.js");
    assertThat(ids()).isEmpty();
  }

  @Test
  void flagsChooseAScriptAndBeatItsVariables() {
    withStart("vite");
    StartCommand start =
        start(
            temp,
            request ->
                request
                    .with(Options.SCRIPT, List.of("serve"))
                    .withWords(Options.ENV, List.of("B=3", "C=a=b"), temp)
                    .with(Options.RUNTIME_FLAGS, List.of("expose-gc")));
    assertThat(shown(start)).isEqualTo("B=3 C=a=b --expose-gc app.js --slow");
    assertThat(start.main().variables()).containsEntry("npm_package_version", "1.2.3");
    Finding misspelled =
        failure(() -> start(temp, request -> request.with(Options.SCRIPT, List.of("srve"))));
    assertThat(misspelled.id()).hasToString("missing-script");
    assertThat(misspelled.fix()).contains("serve");
    assertThat(failure(() -> Options.ENV.read(List.of("PORT"), temp)).id()).hasToString("usage");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          next start -p 81 --keepAliveTimeout 9 => none => PORT=81 node_modules/next/bin/next start --keepAliveTimeout 9
          NODE_ENV=development next dev --turbopack => none => node_modules/next/bin/next start
          A=1 next start --port=${PORT:-81} -H :: => .next/standalone/server.js => A=1 PORT=81 HOSTNAME=:: .next/standalone/server.js
          next start -p $PORT => .next/standalone/server.js => .next/standalone/server.js
          node app.js => .next/standalone/server.js => app.js
          node app.js && next start => .next/standalone/server.js => app.js && node_modules/next/bin/next start
          """)
  void aFrameworksServerKeepsTheScriptsAddress(String script, String file, String command) {
    Tree.write(
        temp,
        NEXT
            + file
            + "\napp.js\npackage.json: {\"dependencies\": {\"next\": \"1\"}, \"scripts\": {\"start\": \""
            + script
            + "\"}}");
    assertThat(shown(start(temp))).isEqualTo(command);
    assertThat(ids().contains("NOTE large-framework")).isEqualTo(file.equals("none"));
  }

  @Test
  void aFrameworksOutputAsTheInputStandsForItsProject() {
    Tree.write(
        temp,
        """
        apps/web/package.json: {"name": "web", "dependencies": {"next": "1"}}
        apps/web/out/required-server-files.json: {}
        apps/web/out/standalone/apps/web/package.json: {"name": "web", "dependencies": {"next": "1"}}
        apps/web/out/standalone/apps/web/server.js
        """);
    Path copy = temp.resolve("apps/web/out/standalone/apps/web");
    for (Path input : List.of(temp.resolve("apps/web"), copy, copy.resolve("server.js"))) {
      assertThat(start(input).server().checkout()).isEqualTo(copy);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '~',
      textBlock =
          """
          nuxt => README.md => not-built
          nuxt => .output/nitro.json: {"preset": "cloudflare-module"};.output/server/index.mjs => not-built
          nuxt => .output/nitro.json: {"preset": "static"};.output/public/index.html => static-site
          next => .next/required-server-files.json: {"output": "export"};out/index.html => static-site
          astro => dist/index.html => static-site
          vite => dist/index.html => static-site
          """)
  void aProjectWithNoServerIsToldWhatToDo(String tool, String files, String id) {
    Tree.write(temp, files.replace(';', '\n'));
    Tree.write(temp, "package.json: {\"devDependencies\": {\"" + tool + "\": \"1\"}}");
    assertThat(failure(() -> start(temp)).id()).hasToString(id);
  }

  @Test
  void aProcessManagerYieldsToAPlainStart() {
    Tree.write(
        temp,
        """
        app.js
        ecosystem.config.js
        package.json: {"scripts": {"start": "node app.js", "start:prod": "pm2 start ecosystem.config.js"}}
        """);
    assertThat(shown(start(temp))).isEqualTo("app.js");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          npm start -w @shop/api => apps/api: apps/api/seed.js && apps/api: apps/api/server.js
          npm --workspace=apps/api run start -- -x => apps/api: apps/api/seed.js && apps/api: apps/api/server.js -x
          npm --prefix apps/api run serve => apps/api: apps/api/server.js
          npm run serve --prefix=./apps/api/ => apps/api: apps/api/server.js
          pnpm --filter api serve -x => apps/api: apps/api/server.js -x
          pnpm -F ./apps/api run serve => apps/api: apps/api/server.js
          pnpm -C apps/api exec node seed.js => apps/api: apps/api/seed.js
          yarn workspace @shop/api serve => apps/api: apps/api/server.js
          yarn --cwd apps/api node seed.js => apps/api: apps/api/seed.js
          cd apps/api && npm run serve => apps/api: apps/api/server.js
          npm start -w bare => apps/bare: apps/bare/server.js
          node root.js && A=1 npm run serve -w @shop/api => root.js && apps/api: A=1 apps/api/server.js
          """)
  void aRootScriptStartsAMember(String script, String command) {
    withWorkspace(script);
    StartCommand start = start(temp);
    assertThat(shown(start)).isEqualTo(command);
    assertThat(start.server().checkout()).isEqualTo(temp);
    assertThat(start.main().variables().get("npm_package_name")).isNotEqualTo("shop");
    assertThat(ids()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "packages:\n  - 'apps/*' # the servers\n  - '!apps/bare'\ncatalog:\n  - old/*\n",
        "\ufeffpackages:\r\n# - old/*\r\n- \"apps/api\"\r\n\r\nonlyBuiltDependencies:\r\n  - old/*\r\n",
        "linkWorkspacePackages: true\npackages: [docs, 'apps/api']"
      })
  void pnpmListsItsMembersInYaml(String yaml) throws IOException {
    withWorkspace("pnpm --filter api serve");
    Tree.write(temp, "old/api/package.json: {\"name\": \"api\"}");
    Files.writeString(temp.resolve("pnpm-workspace.yaml"), yaml);
    assertThat(shown(start(temp))).isEqualTo("apps/api: apps/api/server.js");
  }

  @Test
  void aMembersBuildIsNoStepToRun() {
    withWorkspace("pnpm --filter api build && pnpm --filter api serve");
    assertThat(failure(() -> start(temp)).cause()).contains("runs pnpm --filter api build");
  }

  @Test
  void aScriptThatIsMeantForTheBuiltFolderRunsThereWithTheOthers() {
    String manifest =
        "{\"name\": \"site\", \"scripts\": {\"start\": \"node bin/server.js\", \"migrate\": \"node ace up\"}}";
    Tree.write(
        temp,
        "ace.js\nbuild/ace.js\nbuild/bin/server.js\npackage.json: %s\nbuild/package.json: %1$s"
            .formatted(manifest));
    Project project =
        started(temp, request -> request.with(Options.SCRIPT, List.of("start", "migrate")));
    assertThat(project.commands().values().stream().map(this::shown))
        .containsExactly("build: build/bin/server.js", "build: build/ace.js up");
    assertThat(project.commands()).containsOnlyKeys("site", "site-migrate");
    assertThat(project.start().server().checkout()).isEqualTo(temp.resolve("build"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          "bin": "cli.js" => cli.js
          "bin": "cli.js", "scripts": {"start": "node cli.js serve"} => cli.js serve
          "bin": "cli.js", "scripts": {"start": "node app.js"} => app.js
          "bin": "cli.js", "scripts": {"start": "nodemon src/app.ts"} => cli.js
          "bin": "cli.js", "scripts": {"start": "node src/unpublished.js"} => cli.js
          "main": "cli.js" => cli.js
          """)
  void theFlagMakesAnyPackageAServer(String fields, String command) {
    Tree.write(temp, "cli.js\napp.js\npackage.json: {" + fields + "}");
    assertThat(start(temp).server()).isNull();
    StartCommand start = start(temp, request -> request.with(Options.SERVER, true));
    assertThat(shown(start)).isEqualTo(command);
    assertThat(start.server().checkout()).isEqualTo(temp);
    assertThat(ids()).isEmpty();
  }

  @Test
  void itsOppositeMakesACommand() {
    Tree.write(temp, "index.js\npackage.json: {\"scripts\": {\"start\": \"node .\"}}");
    assertThat(start(temp, request -> request.with(Options.SERVER, false)).server()).isNull();
  }

  private void withWorkspace(String script) {
    Tree.write(
        temp,
        """
        root.js
        apps/api/seed.js
        apps/api/server.js
        apps/api/package.json: {"name": "@shop/api", "scripts": {"build": "node seed.js", "prestart": "node seed.js", "start": "node server.js", "serve": "node server"}}
        apps/bare/server.js
        apps/bare/package.json: {"name": "bare"}
        package.json: {"name": "shop", "workspaces": ["apps/*"], "scripts": {"start": %s}}
        """
            .formatted(new JsonPrimitive(script)));
  }

  private void withStart(String script) {
    Tree.write(
        temp,
        """
        app.js
        seed.sh: #!/bin/sh
        node_modules/@a/b/package.json: {"bin": {"tool": "cli.js"}}
        node_modules/@a/b/cli.js
        package.json: {"version": "1.2.3", "config": {"port": 81}, "scripts": {"build": "tsc", "serve": "B=2 node app.js --slow", "start": %s}}
        """
            .formatted(new JsonPrimitive(script)));
  }

  private StartCommand start(Path input) {
    return start(input, request -> request);
  }

  private StartCommand start(Path input, UnaryOperator<BuildRequest> flags) {
    return started(input, flags).start();
  }

  private Project started(Path input, UnaryOperator<BuildRequest> flags) {
    BuildRequest request = flags.apply(BuildRequest.of(temp, input, Dialect.JPKG, Map.of()));
    try (OpenProject opened = ProjectLocator.open(input, ProjectOptions.defaults())) {
      return opened.started(request, reporter);
    }
  }

  /** A step's folder stands before it, and a star marks the main step unless that is the last. */
  private String shown(StartCommand start) {
    var steps = new ArrayList<String>();
    for (Step step : start.steps()) {
      var words = new ArrayList<String>();
      words.addAll(
          steps.size() == start.before().size() && !start.after().isEmpty()
              ? List.of("*")
              : List.of());
      words.addAll(
          step.folder().equals(temp) ? List.of() : List.of(temp.relativize(step.folder()) + ":"));
      step.variables().forEach((name, value) -> words.add(name + "=" + value));
      words.removeIf(word -> word.startsWith("npm_"));
      words.addAll(step.nodeFlags());
      words.add(temp.relativize(step.entry()).toString());
      words.addAll(step.arguments());
      steps.add(String.join(" ", words));
    }
    return String.join(" && ", steps);
  }

  private List<String> ids() {
    return reporter.diagnostics().stream().map(each -> each.severity() + " " + each.id()).toList();
  }
}
