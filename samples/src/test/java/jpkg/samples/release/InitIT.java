package jpkg.samples.release;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jpkg.samples.harness.Command;
import jpkg.samples.harness.Jpkg;
import jpkg.samples.harness.Result;
import jpkg.samples.harness.Txtar;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code jpkg init} writes, and what a release takes from the project. */
class InitIT {
  private static final String FIELDS =
      "\"name\": \"@acme/cli\", \"version\": \"1.0.0\", \"description\": \"A tool\", \"author\": \"A <a@example.invalid>\", \"bin\": {\"acme\": \"cli.js\"}";

  @TempDir Path app;

  @Test
  void afterInitAReleaseNeedsNoFlagAndSaysWhatIsNext() throws IOException {
    write("\"repository\": \"acme/tool\"");
    assertThat(jpkg("init", "--targets", "linux-x64").succeeded().out())
        .contains(
            "Added to package.json: {\"targets\":[\"linux-x64\"],\"formats\":[\"installer\"]}",
            "No secret must be set.");
    Result released = jpkg("release", "--strict").succeeded();
    assertThat(app.resolve("release/install.sh"))
        .content()
        .contains("acme/tool/releases/download/v1.0.0/acme-1.0.0-linux-x64.tar.gz");
    assertThat(released.err())
        .contains(
            "Building for linux-x64", "Writing acme-1.0.0-linux-x64.tar.gz", "Writing install.sh");
    assertThat(released.out())
        .contains("Next, in this order", "Start each executable on its own platform.");
  }

  @Test
  void initKeepsWhatIsThereAndHowItWasSaved() throws IOException {
    String before =
        "\ufeff{\r\n\t\"name\": \"süß <&>\",\r\n\t\"size\": 1.50,\r\n\t\"pkg\": {\r\n\t\t\"target\": \"linux\"%s\r\n\t}\r\n}\r\n";
    Files.writeString(app.resolve("package.json"), before.formatted(""));
    Path workflow =
        Txtar.write(app, "-- .github/workflows/release.yml --\nmine\n")
            .resolve(".github/workflows/release.yml");
    for (int i = 0; i < 2; i++) {
      assertThat(jpkg("init", "--targets", "win").succeeded().out())
          .contains("in place of --targets", "Kept .github/workflows/release.yml");
      assertThat(Files.readString(app.resolve("package.json")))
          .isEqualTo(before.formatted(",\r\n\t\t\"formats\": []"));
    }
    assertThat(workflow).hasContent("mine");
  }

  @Test
  void initFillsAnEmptyListAndSaysWhatWouldStopARelease() throws IOException {
    write("\"private\": true");
    assertThat(jpkg("init", "--name", "a b").err()).contains("[bad-name]");
    jpkg("init").succeeded();
    assertThat(jpkg("init", "--formats", "npm,homebrew").succeeded().out())
        .contains(
            "Added to package.json",
            "which follows the configuration",
            "names no GitHub repository",
            "won't be published")
        .doesNotContain("NPM_TOKEN");
  }

  @Test
  void aLibraryHasWhatNpmWouldPublishUnlessNobodyCouldInstallIt() throws IOException {
    String fields =
        "\"main\": \"api.js\", \"files\": [\"cli.js\"], \"license\": \"UNLICENSED\", \"pkg\": {\"assets\": \"key.dat\"}";
    write(fields);
    Txtar.write(
        app,
        "-- api.js --\n-- key.dat --\n-- kit/package.json --\n{}\n-- node_modules/kit -> ../kit --\n");
    jpkg("release", "-t", "linux-x64", "--formats", "npm", "--strict").succeeded();
    assertThat(run("tar", "-tzf", "acme-cli-1.0.0.tgz"))
        .contains("package/api.js")
        .doesNotContain("key.dat");
    write(fields + ", \"dependencies\": {\"kit\": \"file:kit\"}");
    assertThat(jpkg("release", "--formats", "npm", "--dry-run").err())
        .contains("[library-left-out]");
  }

  @Test
  void aMainThatTheBuildLeavesOutIsNotPublished() throws IOException {
    write("\"main\": \".env\", \"license\": \"MIT\"");
    Files.writeString(app.resolve(".env"), "TOKEN=secret\n");
    assertThat(jpkg("release", "-t", "linux-x64", "--formats", "npm").succeeded().err())
        .contains("[library-left-out]", ".env");
    assertThat(run("tar", "-tzf", "acme-cli-1.0.0.tgz")).doesNotContain(".env");
  }

  @Test
  void initWritesNothingForABadFlagAndNoScript() throws IOException {
    write("\"license\": \"MIT\"");
    assertThat(jpkg("init", "--formats", "rpm").exit()).isEqualTo(2);
    assertThat(app.resolve(".github")).doesNotExist();
    Files.writeString(app.resolve("pkg.config.js"), "module.exports = {};");
    assertThat(jpkg("init", "--formats", "oci").succeeded().out())
        .contains("Add to pkg.config.js", "\"baseImage\"");
    assertThat(app.resolve("pkg.config.js")).hasContent("module.exports = {};");
    assertThat(app.resolve("package.json")).content().doesNotContain("formats");
  }

  @Test
  void npmPackagesKeepWhereTheyMayGoAndWhatOthersImport() throws IOException {
    write(
        """
        "private": true, "publishConfig": {"registry": "http://127.0.0.1:8801/"}, "type": "module", "exports": "./api.js", "types": "api.d.ts",
        "man": ["doc/acme.1", "doc/absent.1", "../outside.1"], "dependencies": {"kit": "workspace:*"}""");
    Txtar.write(
        app,
        """
        -- api.js --
        -- api.d.ts --
        -- .env --
        -- doc/acme.1 --
        -- node_modules/kit/package.json --
        {"name": "kit", "version": "4.5.6"}
        """);
    assertThat(jpkg("release", "-t", "linux-x64,win-x64", "--formats", "npm,deb").succeeded().out())
        .containsSubsequence(
            "npm publish ./release/acme-cli-linux-x64-1.0.0.tgz",
            "npm publish ./release/acme-cli-1.0.0.tgz");
    for (String name : List.of("acme-cli", "acme-cli-linux-x64", "acme-cli-win32-x64")) {
      assertThat(manifestOf(name))
          .contains(
              "\"private\":true", "\"publishConfig\":{\"registry\":\"http://127.0.0.1:8801/\"}");
    }
    assertThat(manifestOf("acme-cli-win32-x64")).contains("\"cpu\":[\"x64\",\"arm64\"]");
    assertThat(manifestOf("acme-cli"))
        .contains(
            "\"type\":\"module\"", "\"exports\":\"./api.js\"", "\"kit\":\"4.5.6\"", "man1/acme.1");
    assertThat(run("tar", "-tzf", "acme-cli-1.0.0.tgz"))
        .contains("package/api.js", "package/api.d.ts")
        .doesNotContain(".env", "node_modules");
    assertThat(run("tar", "-tzf", "acme-1.0.0-linux-x64.tar.gz"))
        .contains("man/man1/acme.1")
        .doesNotContain("absent");
    assertThat(run("dpkg-deb", "--contents", "acme_1.0.0_amd64.deb"))
        .contains("usr/share/man/man1/acme.1.gz");
    assertThat(jpkg("release", "-t", "host", "--formats", "npm", "--sourceless").err())
        .contains("is a library too");
  }

  @Test
  void theNameCallsFilesAndPackagesButLeavesTheHomeAlone() throws IOException {
    Txtar.write(
        app,
        """
        -- package.json --
        {"name": "@acme/server", "version": "1.0.0", "scripts": {"start": "node s.js", "seed": "node s.js seed"}, "pkg": {"name": "shop"}}
        -- s.js --
        console.log(process.argv[2]);
        """);
    jpkg("release", "-t", "linux-x64", "--formats", "npm", "--script", "start", "--script", "seed")
        .succeeded();
    assertThat(manifestOf("acme-shop")).contains("\"name\":\"@acme/shop\"");
    run("tar", "-xzf", "shop-1.0.0-linux-x64.tar.gz");
    assertThat(run("./shop-seed")).isEqualTo("seed\n");
    assertThat(app.resolve("release/.jpkg/home.json")).content().contains("\"app\":\"server\"");
    assertThat(jpkg("build", "-t", "linux", "--name", "other", "--dry-run").succeeded().out())
        .contains("Would write other ");
  }

  @Test
  void theHelpAndMistakesLeadToTheRightCommand() throws IOException {
    String help = jpkg("release", "--help").succeeded().out();
    assertThat(help)
        .doesNotContain("--output", "linux,macos,win")
        .containsIgnoringWhitespaces("Linux and macOS on x64 and arm64");
    write("\"license\": \"MIT\"");
    assertThat(jpkg("release", "--base-image", "tar://base.tar").err())
        .contains("needs the format oci");
    Result typo = jpkg("relase");
    assertThat(typo.exit()).isEqualTo(2);
    assertThat(typo.err()).contains("Did you mean jpkg release?");
  }

  private void write(String more) throws IOException {
    Txtar.write(app, "-- package.json --\n{" + FIELDS + ", " + more + "}\n-- cli.js --\n");
  }

  private Result jpkg(Object... args) throws IOException {
    return Jpkg.command(args).in(app).run();
  }

  private String run(Object... words) throws IOException {
    return Command.of("env", words).in(app.resolve("release")).run().succeeded().out();
  }

  private String manifestOf(String name) throws IOException {
    return JsonParser.parseString(run("tar", "-xzOf", name + "-1.0.0.tgz", "package/package.json"))
        .toString();
  }
}
