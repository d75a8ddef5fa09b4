package jpkg.internal.walker.node;

import static jpkg.internal.testing.Tree.problems;
import static jpkg.internal.testing.Tree.shipped;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import jpkg.internal.model.ShippedFile;
import jpkg.internal.model.node.NodeApp;
import jpkg.internal.testing.Tree;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServerFilesTest {
  private static final String SERVER =
      """
      package.json: {"scripts": {"start": "node src/app.js", "build": "rimraf old && sass a.scss:made/a.css"}}
      tsconfig.json: { /* for the client */ "compilerOptions": {"outDir": "./lib"}, }
      src/paths.js: exports.kept = path.join(__dirname, '../kept');
      public/logo.png
      """;

  @TempDir Path temp;

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '~',
      textBlock =
          """
          logs => logs => appendFileSync(path.join(__dirname, '..', 'logs', 'access.log')) => true
          uploads/ => uploads => writeFileSync('uploads/' + name) => true
          uploads/* => uploads => readdirSync(__dirname + '/../uploads') => true
          data => data => new Database(path.join(process.cwd(), 'data', 'app.db')) => true
          var => var/spool => writeFileSync(`./var/spool/${name}`) => true
          kept => kept => const paths = require('./paths'); writeFile(join(paths.kept, name)) => true
          data => data => stream.on('data', log) => false
          logs => logs => mkdirSync('logs', options); appendFileSync('logs/a') => false
          data => data => const dir = join(cwd(), 'data'); if (!existsSync(dir)) writeFileSync(join(dir, 'a')) => false
          """)
  void aFolderOfDataShipsEmptyIfTheCodeTakesItForGranted(
      String rule, String folder, String code, boolean ships) {
    NodeApp app =
        walk(SERVER + ".gitignore: %s\n%s/mine.txt\nsrc/app.js: %s".formatted(rule, folder, code));
    assertThat(app.shipment().files())
        .extracting(file -> file.path())
        .filteredOn(path -> path.startsWith(folder))
        .isEqualTo(ships ? List.of(folder) : List.of());
    assertThat(app.diagnostics()).isEmpty();
  }

  @Test
  void dataInBuildOutputStaysOutUnlessTheBuildMadeIt() {
    NodeApp app =
        walk(
            """
            package.json: {"scripts": {"start": "node -r ./pre dist/app.js"}}
            .gitignore: dist⏎coverage⏎pre.js
            pre.js
            seed.db: rows
            coverage/index.html
            dist/app.js: writeFileSync(__dirname + '/state.json', '')
            dist/app.db
            dist/seed.db: rows
            dist/uploads/a.png
            dist/logs/route.js
            dist/data/cities.json
            """);
    assertThat(shipped(app))
        .filteredOn(path -> path.startsWith("dist/"))
        .containsExactly(
            "dist/app.js", "dist/data/cities.json", "dist/logs/route.js", "dist/seed.db");
    assertThat(app.diagnostics()).isEmpty();
    assertThat(app.start().steps().values().iterator().next().preloads())
        .containsEntry("--require=./pre", "pre.js");
    assertThat(app.start().outputs()).containsExactly("dist");
    assertThat(app.privateFiles().ignoredLeftOut())
        .containsExactly("coverage", "dist/app.db", "dist/uploads");
  }

  @Test
  void tracedOutputIsCompleteAsItIs() {
    NodeApp app =
        walk(
            """
            package.json: {"name": "a", "dependencies": {"next": "1", "absent": "1"}}
            .gitignore: .next⏎/data⏎public/uploads
            node_modules/next/package.json: {}
            node_modules/big/index.js
            node_modules/big/package.json: {}
            public/a.png
            public/uploads/mine.png
            data/mine.json
            source.js
            .next/required-server-files.json: {}
            .next/cache/a
            .next/static/a.js
            .next/standalone/.env
            .next/standalone/data/mine.json
            .next/standalone/public/a.png
            .next/standalone/server.js: require('next'); require('gone'); fs.writeFile(process.cwd() + '/data/mine.json')
            .next/standalone/node_modules/next/package.json: {"dependencies": {"big": "1", "gone": "1"}}
            .next/standalone/node_modules/next/index.js: require('big')
            """);
    assertThat(shipped(app))
        .containsExactly(
            ".next/standalone/.next/static/a.js",
            ".next/standalone/data/",
            ".next/standalone/node_modules/next/index.js",
            ".next/standalone/node_modules/next/package.json",
            ".next/standalone/public/a.png",
            ".next/standalone/server.js",
            "package.json");
    assertThat(app.diagnostics()).isEmpty();
  }

  @Test
  void aFrameworksOutputBringsOnlyThePackagesThatItNames() {
    NodeApp app =
        walk(
            """
            package.json: {"dependencies": {"astro": "1", "used": "1", "named": "1", "unused": "1"}}
            .gitignore: dist
            astro.config.mjs: import 'astro'; import 'unused'
            dist/client/a.css
            dist/server/entry.mjs: import 'used'; log({by: 'astro', target: 'named'})
            node_modules/astro/package.json: {}
            node_modules/astro/index.js
            node_modules/named/package.json: {}
            node_modules/unused/package.json: {}
            node_modules/unused/index.js
            node_modules/used/package.json: {}
            node_modules/used/index.js
            """);
    assertThat(app.shipment().components())
        .extracting(component -> component.root())
        .containsExactly("", "node_modules/named", "node_modules/used");
    assertThat(shipped(app)).contains("dist/client/a.css");
  }

  @Test
  void findsModulesOnTheScriptsNodePath() {
    NodeApp app =
        walk(
            """
            package.json: {"scripts": {"start": "NODE_PATH=./lib node app.js"}}
            .gitignore: lib
            app.js: require('tools/seven')
            lib/tools/seven.js
            """);
    assertThat(problems(app.diagnostics())).isEmpty();
    assertThat(shipped(app)).contains("lib/tools/seven.js");
  }

  @Test
  void aPathFromTheWorkingFolderMayLeadToANeighbour() {
    Tree.write(
        temp,
        """
        .git/
        .gitignore: dist
        api/package.json: {"scripts": {"start": "node app.js"}}
        api/app.js: express.static('../web/dist'); express.static('../art')
        art/a.png
        web/dist/a.js
        web/source.js
        """);
    assertThat(shipped(Tree.walk(temp.resolve("api"))))
        .containsExactly("api/app.js", "api/package.json", "art/a.png", "web/dist/a.js");
  }

  @Test
  void aLoaderMayGiveTheEntrysImportsTheirMeaning() {
    NodeApp app =
        walk(
            """
            package.json: {"scripts": {"start": "node --import loader a.ts"}, "devDependencies": {"loader": "1"}}
            node_modules/loader/package.json: {}
            node_modules/loader/index.js
            a.ts: import './b'; import '@/b'
            b.ts
            """);
    assertThat(app.diagnostics()).isEmpty();
    assertThat(app.start().steps().values().iterator().next().preloads())
        .containsValue("node_modules/loader/index.js");
  }

  @Test
  void theCommandsOfWhatShipsAreLinkedAtEveryDepth() {
    NodeApp app =
        walk(
            """
            package.json: {"scripts": {"start": "node a.js"}, "dependencies": {"a": "1"}, "devDependencies": {"dev": "1"}}
            a.js: /x/.exec('other'); db.exec('create table a')
            node_modules/a/package.json: {"bin": "cli.js", "dependencies": {"b": "1"}}
            node_modules/a/cli.js
            node_modules/.bin/a: a shim with this machine's paths
            node_modules/a/node_modules/b/cli.js
            node_modules/a/node_modules/.bin/b -> ../b/cli.js
            node_modules/dev/cli.js
            node_modules/.bin/dev -> ../dev/cli.js
            """);
    assertThat(app.shipment().files())
        .filteredOn(file -> file.path().contains(".bin/"))
        .map(file -> file.path() + " " + ((ShippedFile.Link) file.body()).target())
        .containsExactly(
            "node_modules/.bin/a ../a/cli.js", "node_modules/a/node_modules/.bin/b ../b/cli.js");
  }

  @Test
  void aNameInOneMemberBringsNoIgnoredFolderOfAnother() {
    NodeApp app =
        walk(
            """
            package.json: {"workspaces": ["apps/*"], "scripts": {"start": "npm start -w api"}}
            .gitignore: out⏎dist⏎data
            out/export.csv
            apps/api/package.json: {"name": "api", "main": "dist/a.js", "scripts": {"start": "cd data && node ../dist/a.js"}}
            apps/api/dist/a.js: serve(path.join(root, 'web', 'dist'))
            apps/api/data/mine.csv
            apps/web/package.json: {"name": "web"}
            apps/web/dist/index.html
            apps/reports/package.json: {"name": "reports"}
            apps/reports/r.js: fs.writeFileSync('out/payroll.csv')
            apps/reports/out/payroll.csv
            apps/reports/dist/r.js
            """);
    assertThat(shipped(app))
        .filteredOn(path -> path.matches("(.*/)?(out|dist|data)(/.*)?"))
        .containsExactly("apps/api/data/", "apps/api/dist/a.js", "apps/web/dist/index.html");
  }

  private NodeApp walk(String files) {
    return Tree.walk(Tree.write(temp, files));
  }
}
