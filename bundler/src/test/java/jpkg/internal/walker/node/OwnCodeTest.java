package jpkg.internal.walker.node;

import static jpkg.internal.testing.Tree.failure;
import static jpkg.internal.testing.Tree.file;
import static jpkg.internal.testing.Tree.problems;
import static jpkg.internal.testing.Tree.shipped;
import static jpkg.internal.testing.Tree.walk;
import static jpkg.internal.testing.Tree.write;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import jpkg.internal.config.node.ProjectOptions;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.Dialect;
import jpkg.internal.model.Reason;
import jpkg.internal.model.ShippedFile;
import jpkg.internal.model.node.NodeApp;
import jpkg.internal.model.node.SourceModule;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OwnCodeTest {
  private static final String APP = "package.json: {\"name\": \"app\"}\n";
  private static final String KEY = "-----BEGIN RSA PRIVATE KEY-----⏎" + "A".repeat(99);

  @TempDir Path temp;

  @Test
  void shipsAllThatNoIgnoreFileUpToTheRepositoryExcludes() {
    write(
        temp,
        """
        .gitignore: *.js
        repo/.git/HEAD
        repo/.gitignore: *.sql⏎/app/tmp⏎!keep.sql
        repo/app/package.json: {"name": "app"}
        repo/app/.npmignore: docs/⏎.*ignore
        repo/app/index.js
        repo/app/other.js
        repo/app/dump.sql
        repo/app/keep.sql
        repo/app/tmp/a
        repo/app/docs/a
        repo/app/sub/.gitignore: !dump.sql
        repo/app/sub/dump.sql
        repo/app/empty/
        """);
    NodeApp app = walk(temp.resolve("repo/app"));
    assertThat(shipped(app))
        .containsExactly(
            "empty/", "index.js", "keep.sql", "other.js", "package.json", "sub/dump.sql");
    assertThat(file(app, "other.js").reason().rule()).isEqualTo(Reason.Rule.OWN_FILES);
  }

  @ParameterizedTest
  @ValueSource(strings = {"dist", "/dist/", "dist/*", "dist/**", "*.js"})
  void shipsTheEntrysFolderEvenWhenIgnored(String rule) {
    write(
        temp,
        """
        package.json: {"name": "app", "bin": "dist/bin/cli.js"}
        .gitignore: %s⏎*.sql
        dist/bin/cli.js
        dist/commands/add.js
        dump.sql
        """
            .formatted(rule));
    assertThat(shipped(walk(temp)))
        .containsExactly(".gitignore", "dist/bin/cli.js", "dist/commands/add.js", "package.json");
  }

  @Test
  void filesTakesThePlaceOfTheIgnoreFiles() {
    write(
        temp,
        """
        package.json: {"name": "app", "bin": "src/cli.js", "files": ["/data", "!**/*.tmp"]}
        .gitignore: data⏎*.sql
        LICENSE
        src/cli.js
        src/near.txt
        src/dump.sql
        data/a
        data/a.tmp
        test/a.js
        """);
    assertThat(shipped(walk(temp)))
        .containsExactly("LICENSE", "data/a", "package.json", "src/cli.js", "src/near.txt");
    var pkg = new ProjectOptions(null, null, Dialect.PKG, ProjectOptions.defaults().hookContext());
    assertThat(shipped(walk(temp, pkg)))
        .containsExactly("LICENSE", "data/a", "package.json", "src/cli.js");
  }

  @Test
  void withoutANameOnlyWhatCodeNamesShips() {
    write(
        temp,
        """
        package.json: {}
        index.js: require(`./commands/${x}`); serve(path.join(__dirname, 'views')); f(path.join(__dirname, x), __dirname)
        commands/add.js: require('../util')
        util.js
        views/deep/a.ejs
        diary.txt
        """);
    NodeApp app = walk(temp);
    assertThat(shipped(app))
        .containsExactly(
            "commands/add.js", "index.js", "package.json", "util.js", "views/deep/a.ejs");
    assertThat(app.graph()).extracting(SourceModule::path).containsExactly("index.js");
  }

  @Test
  void holdsBackSecrets() {
    write(
        temp,
        APP
            + """
        index.js
        .env
        .ENV.production
        .env.example
        .npmrc
        .git: gitdir
        .hg/store
        id_ed25519
        tls/cert.pem: -----BEGIN CERTIFICATE-----
        tls/key.pem: %s
        account.json: {"private_key": "%s"}
        settings -> .env
        """
                .formatted(KEY, KEY));
    NodeApp app = walk(temp);
    assertThat(shipped(app))
        .containsExactly(".env.example", "index.js", "package.json", "tls/cert.pem");
    assertThat(app.privateFiles().secretsLeftOut())
        .containsExactly(
            ".ENV.production", ".env", ".npmrc", "account.json", "id_ed25519", "tls/key.pem");
  }

  @Test
  void aSecretShipsOnlyIfAnAssetSpellsItsName() {
    write(
        temp,
        """
        package.json: {"name": "app", "pkg": {"assets": ["**/*", "tls/*.pem"]}}
        index.js: fs.readFileSync(__dirname + '/tls/key.pem')
        .env
        .git/HEAD
        tls/key.pem: %s
        """
            .formatted(KEY));
    NodeApp app = walk(temp);
    assertThat(shipped(app)).containsExactly("index.js", "package.json", "tls/key.pem");
    assertThat(problems(app.diagnostics())).containsExactly("left-out package.json:0");
    assertThat(app.privateFiles().secretsLeftOut()).containsExactly(".env");
  }

  @Test
  void spareFilesBringWhatTheyImportButNoIgnoredData() {
    write(
        temp,
        APP
            + """
        .gitignore: generated⏎dump.sql
        index.js
        plugin.js: require('./generated/table'); require('./absent'); fs.readFileSync(__dirname + '/dump.sql')
        generated/table.js
        dump.sql
        """);
    NodeApp app = walk(temp);
    assertThat(shipped(app)).contains("generated/table.js").doesNotContain("dump.sql");
    assertThat(app.diagnostics()).isEmpty();
  }

  @Test
  void anAddonShipsFromItsIgnoredBuildFolder() {
    write(
        temp,
        APP
            + """
        .gitignore: build
        index.js
        binding.gyp
        build/Release/a.node
        build/Release/obj.target/a.o
        """);
    assertThat(shipped(walk(temp)))
        .filteredOn(path -> path.startsWith("build"))
        .containsExactly("build/Release/a.node");
  }

  @Test
  void linksStayLinksAndAreStoredRelative() {
    write(
        temp,
        """
        app/package.json: {"name": "app"}
        app/index.js
        app/data/a
        app/data/up -> ..
        app/absolute -> %s/app/data/a
        app/first -> second
        app/second -> ./data
        app/dangling -> nothing
        app/ping -> pong
        app/pong -> ping
        app/system -> %s/elsewhere
        app/parent -> ..
        elsewhere/private
        """
            .formatted(temp, temp));
    NodeApp app = walk(temp.resolve("app"));
    assertThat(shipped(app))
        .containsExactly(
            "absolute -> data/a",
            "dangling -> nothing",
            "data/a",
            "data/up -> ..",
            "first -> second",
            "index.js",
            "package.json",
            "second -> ./data");
    assertThat(problems(app.diagnostics()))
        .containsExactly("symlink-loop ping:0", "symlink-loop pong:0", "outside-link system:0");
  }

  @Test
  void aRelativeLinkBringsWhatItLeadsTo() {
    write(
        temp,
        """
        app/package.json: {"name": "app"}
        app/index.js
        app/views -> ../shared/views
        shared/views/a
        shared/other
        """);
    assertThat(shipped(walk(temp.resolve("app"))))
        .containsExactly(
            "app/index.js", "app/package.json", "app/views -> ../shared/views", "shared/views/a");
  }

  @Test
  void outputsNeverShipAndNeverReplaceInputs() {
    write(temp, APP + "index.js: require('./lib')\nlib.js\napp-linux: old\n.app.jpkg-tmp\nout/");
    assertThat(shipped(walk(temp, temp.resolve("app-linux"), temp.resolve("out/app"))))
        .containsExactly("index.js", "lib.js", "package.json");
    assertThat(failure(() -> walk(temp, temp.resolve("lib.js"))).id())
        .hasToString("output-is-input");
  }

  @Test
  void aHugeFileIsNeverRead() throws IOException {
    write(temp, APP + "index.js: f(__dirname + '/video.ts')");
    try (var video = new RandomAccessFile(temp.resolve("video.ts").toFile(), "rw")) {
      video.setLength(3L << 30); // No array could hold it.
    }
    assertThat(((ShippedFile.Data) file(walk(temp), "video.ts").body()).content().size())
        .isEqualTo(3L << 30);
  }

  @Test
  void aFileThatCannotBeReadIsNamed() throws IOException {
    write(temp, APP + "index.js");
    // Permissions don't stop root, but nobody can spell this name.
    new ProcessBuilder("sh", "-c", "touch \"$(printf 'bad\\377')\"")
        .directory(temp.toFile())
        .start()
        .onExit()
        .join();
    Finding error = failure(() -> walk(temp));
    assertThat(error.id()).hasToString("unreadable-file");
    assertThat(error.file()).startsWith("bad");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "require('./commands/' + name)",
        "require(path.join(__dirname, name))",
        "loadAll(__dirname)",
        "fs.readdirSync(path.join(__dirname, 'commands'))"
      })
  void anIgnoredFolderShipsOnceItsScriptsLookAroundIt(String code) {
    write(
        temp,
        APP
            + """
        .gitignore: dist⏎local⏎.gitignore
        index.js: require('./dist/main'); require('./local/table')
        dist/main.js: %s
        dist/commands/add.js
        local/table.js
        local/dump.sql
        """
                .formatted(code));
    NodeApp app = walk(temp);
    assertThat(shipped(app))
        .containsExactly(
            "dist/commands/add.js", "dist/main.js", "index.js", "local/table.js", "package.json");
    assertThat(app.diagnostics()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"dist/", "dist/*", "dist/**"})
  void aPackageInsideAnIgnoredFolderKeepsItsFiles(String rule) {
    write(temp, ".git/HEAD\ndist/index.js\ndist/data.txt\ndist/a.sql\ndist/" + APP);
    write(temp, ".gitignore: *.sql⏎" + rule);
    assertThat(shipped(walk(temp.resolve("dist"))))
        .containsExactly("data.txt", "index.js", "package.json");
  }

  @Test
  void theFolderOfMainShipsBesideACommand() {
    write(
        temp,
        """
        package.json: {"name": "app", "bin": "bin/run.js", "main": "dist/index.js"}
        .gitignore: dist⏎dumps
        bin/run.js
        dist/index.js
        dumps/a.sql
        """);
    assertThat(shipped(walk(temp)))
        .containsExactly(".gitignore", "bin/run.js", "dist/index.js", "package.json");
  }

  @Test
  void aLinkDoesNotBringWhatGitIgnores() {
    write(
        temp,
        ".git/HEAD\n.gitignore: dumps\ndumps/a.sql\napp/index.js\napp/db -> ../dumps\napp/" + APP);
    NodeApp app = walk(temp.resolve("app"));
    assertThat(shipped(app)).containsExactly("index.js", "package.json");
    assertThat(problems(app.diagnostics())).containsExactly("left-out db:0");
  }

  @Test
  void aLinkedPackageLeavesNoTraceOfTheGlobalFolder() {
    write(
        temp,
        """
        global/lib -> ../home/lib
        home/lib/index.js
        home/app/index.js: require('lib')
        home/app/node_modules/lib -> ../../../global/lib
        """);
    assertThat(shipped(walk(temp.resolve("home/app"))))
        .containsExactly("app/index.js", "app/node_modules/lib -> ../../lib", "lib/index.js");
  }

  @Test
  void knowsSecretsUnderOtherNames() throws IOException, GeneralSecurityException {
    write(
        temp,
        APP
            + """
        index.js
        example.com: %s
        guide.rst: A key looks like this: %s
        .aws/credentials
        .yarnrc.yml: npmAuthToken: "abc"
        template/.yarnrc.yml: npmAuthToken: "${TOKEN}"
        """
                .formatted(KEY, KEY));
    var keys = KeyPairGenerator.getInstance("EC").generateKeyPair();
    Files.write(temp.resolve("private.der"), keys.getPrivate().getEncoded());
    Files.write(temp.resolve("public.der"), keys.getPublic().getEncoded());
    NodeApp app = walk(temp);
    assertThat(app.privateFiles().secretsLeftOut())
        .containsExactly(
            ".aws/credentials", ".yarnrc.yml", "example.com", "guide.rst", "private.der");
    assertThat(shipped(app)).contains("public.der", "template/.yarnrc.yml");
  }

  @ParameterizedTest
  @ValueSource(strings = {"LICENSE", "app.db", "data.bin", ".env"})
  void anOutputNeverReplacesDataOrASecret(String name) {
    write(temp, APP + "index.js\n" + name);
    assertThat(failure(() -> walk(temp, temp.resolve(name))).id()).hasToString("output-is-input");
  }

  @Test
  void anOutputReplacesAnotherBundlersProgram() {
    write(temp, APP + "index.js\ntool: \177ELF");
    assertThat(shipped(walk(temp, temp.resolve("tool"))))
        .containsExactly("index.js", "package.json");
  }

  @Test
  void aManifestMustBeAFile() {
    write(temp, "index.js\npackage.json/");
    assertThat(failure(() -> walk(temp)).id()).hasToString("not-a-file");
  }

  @Test
  void aScriptWithNoPackageBringsTheScriptsThatItsVariablesMayName() {
    write(
        temp, "main.js: const names = ['./a', './c.json']; require(names[0])\na.js\nb.js\nc.json");
    assertThat(shipped(walk(temp.resolve("main.js")))).containsExactly("a.js", "main.js");
  }
}
