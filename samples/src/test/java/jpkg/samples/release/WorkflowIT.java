package jpkg.samples.release;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import jpkg.samples.harness.Apps;
import jpkg.samples.harness.Command;
import jpkg.samples.harness.Jpkg;
import jpkg.samples.harness.Result;
import jpkg.samples.harness.StockNode;
import jpkg.samples.harness.TestAuthority;
import jpkg.samples.harness.Trees;
import jpkg.samples.harness.Txtar;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The workflow that {@code jpkg init} writes takes a tag to a registry, a tap and a bucket on this
 * machine.
 */
@Tag("platforms")
class WorkflowIT {
  private static final String APP =
      """
      -- package.json --
      {"name": "@acme/cli", "version": "0.0.0", "description": "A tool", "license": "MIT", "repository": "acme/tool",
       "bin": {"acme": "dist/cli.js"}, "exports": "./dist/api.js", "files": ["dist"], "scripts": {"build": "node build.js"}}
      -- build.js --
      const fs = require('fs');
      fs.mkdirSync('dist', { recursive: true });
      fs.writeFileSync('dist/api.js', `exports.version = '${require('./package.json').version}';`);
      fs.writeFileSync('dist/cli.js', "console.log(require('./api').version); process.exitCode = process.env.BROKEN;");
      """;
  private static final String MOCKS =
      """
      -- gh (executable) --
      #!/bin/sh
      case $2 in
        view) exit 1 ;;
        list) echo "${RELEASED-}" ;;
        *) echo gh "$@" >> "$RUNNER_TEMP/calls" ;;
      esac
      -- codesign (executable) --
      #!/bin/sh
      echo codesign "$@" >> "$RUNNER_TEMP/calls"
      exit 7
      """;

  @TempDir Path scratch;
  private Path checkout;

  @BeforeEach
  void makeRepository() throws IOException {
    checkout = Files.createDirectories(scratch.resolve("my checkout"));
    Command.of("git", "init", "--quiet").in(checkout).run().succeeded();
  }

  @Test
  void aPrereleaseAndAReleaseReachTheirUsers() throws Exception {
    Txtar.write(checkout, APP);
    npm("install", "--package-lock-only").in(checkout).run().succeeded();
    // The workflow's own registry has no runtimes.
    StockNode.binary("win-x64");
    Result init =
        init(".", "--targets", "linux-x64,win-x64", "--formats", "installer,npm,homebrew,scoop");
    assertThat(init.out()).contains("NPM_TOKEN: may publish @acme/cli", "TAP_TOKEN");
    for (String repository : List.of("homebrew-tap", "scoop-bucket")) {
      Command.of(
              "git",
              "init",
              "--quiet",
              "--bare",
              scratch.resolve("github/acme/" + repository + ".git"))
          .run()
          .succeeded();
    }

    try (var registry = new Registry(scratch.resolve("registry"))) {
      // The scope's registry is the only one that answers.
      Files.writeString(checkout.resolve(".npmrc"), "@acme:registry=" + registry.url + "\n");
      Actions actions = actions();
      actions.values.put("secrets.NPM_TOKEN", registry.token());
      release(actions, "v1.0.0");
      assertThat(inRepository("homebrew-tap", "Formula/acme.rb"))
          .contains("class Acme", "/v1.0.0/acme-1.0.0-linux-x64.tar.gz");
      // A second try, after a later release, publishes nothing twice and moves nobody back.
      actions.variables.put("RELEASED", "v1.10.0");
      actions.run("publish");
      assertThat(scratch.resolve("runner/exported")).content().contains("CHANNEL=previous");
      Path yarns =
          Files.writeString(checkout.resolve(".yarnrc.yml"), "npmPublishRegistry: " + registry.url);
      assertThatThrownBy(() -> actions.run("publish"))
          .hasMessageContaining("Set publishConfig.registry");
      Files.delete(yarns);

      Trees.delete(scratch.resolve("runner/release"));
      release(actions, "v1.1.0-rc.1");
      assertThat(Files.readAllLines(scratch.resolve("runner/calls")))
          .map(call -> call.replaceFirst(" \\./.*", ""))
          .containsSubsequence(
              "gh release create v1.0.0 --verify-tag --generate-notes --latest",
              "gh release create v1.1.0-rc.1 --verify-tag --generate-notes --prerelease --latest=false");
      assertThat(inRepository("homebrew-tap", "Formula/acme.rb")).contains("version \"1.0.0\"");
      assertThat(inRepository("scoop-bucket", "bucket/acme.json"))
          .contains("\"version\": \"1.0.0\"");
      assertThat(npm("dist-tag", "ls", "@acme/cli").in(checkout).run().succeeded().out().lines())
          .containsExactlyInAnyOrder("latest: 1.0.0", "next: 1.1.0-rc.1");

      Path user = Txtar.write(scratch.resolve("user"), "-- package.json --\n{}\n");
      npm("install", "@acme/cli", "--registry", registry.url).in(user).run().succeeded();
      String both = "node_modules/.bin/acme && node -p \"require('@acme/cli').version\"";
      assertThat(Command.of("sh", "-c", both).in(user).env("PATH", path()).run().succeeded().out())
          .isEqualTo("1.0.0\n1.0.0\n");
    }
  }

  @Test
  void aPnpmProjectIsBuiltAndAnExecutableThatFailsStopsTheRelease() throws IOException {
    Txtar.write(checkout, APP);
    Path pnpm =
        Apps.install("tools/pnpm/app", scratch.resolve("pnpm")).resolve("node_modules/.bin/pnpm");
    Files.createSymbolicLink(Files.createDirectories(scratch.resolve("bin")).resolve("pnpm"), pnpm);
    Command.of(pnpm, "install", "--lockfile-only")
        .in(checkout)
        .env(npmSettings())
        .run()
        .succeeded();
    init(".", "--targets", "linux-x64");
    Actions actions = actions();
    assertThat(actions.job("build").toString())
        .contains("pnpm/action-setup", "pnpm install --frozen-lockfile");
    assertThat(actions.job("publish").get("needs").getAsString()).isEqualTo("try");
    buildAndTry(actions, "v2.0.0");
    actions.variables.put("BROKEN", "3");
    assertThatThrownBy(() -> actions.run("try")).hasMessageContaining("exited with 3");
  }

  @Test
  void aMemberOfAWorkspaceIsReleasedFromItsRepository() throws IOException {
    Txtar.write(checkout.resolve("packages/cli"), APP);
    Txtar.write(
        checkout,
        "-- package.json --\n{\"private\": true, \"workspaces\": [\"packages/*\"]}\n-- LICENSE --\nthe licence\n");
    npm("install", "--package-lock-only").in(checkout).run().succeeded();
    init("packages/cli", "--targets", "linux-x64");
    buildAndTry(actions(), "v3.0.0");
    Path release = scratch.resolve("runner/release");
    assertThat(Command.of(release.resolve("acme-3.0.0-linux-x64")).run().out())
        .isEqualTo("3.0.0\n");
    assertThat(
            Command.of("tar", "-xzOf", release.resolve("acme-3.0.0-linux-x64.tar.gz"), "LICENSE")
                .run()
                .out())
        .isEqualTo("the licence\n");
  }

  @Test
  void applesSecretsReachTheReleaseAndAMacVerifiesItsSignature() throws IOException {
    Txtar.write(checkout, APP);
    StockNode.binary("macos-arm64");
    assertThat(init(".").out()).contains("MACOS_KEYSTORE", "NOTARY_ISSUER");
    Actions actions = actions();
    actions.variables.put("GITHUB_REF_NAME", "v1.0.0");
    try (var authority = new TestAuthority(scratch.resolve("authority"))) {
      Path key = authority.keyStore("publisher", "/CN=Acme/OU=TEAM", 2, "a $ecret");
      Files.writeString(
          checkout.resolve(".pkgrc"),
          "{\"targets\": \"macos-arm64\", \"macosTimestampUrl\": \""
              + authority.timestampUrl()
              + "\"}");
      actions.values.put(
          "secrets.MACOS_KEYSTORE",
          Base64.getMimeEncoder().encodeToString(Files.readAllBytes(key)));
      actions.values.put("secrets.JPKG_MACOS_PASSWORD", "a $ecret");
      actions.run("build");
      actions.variables.put("JPKG_NOTARY_URL", "http://127.0.0.1:0/");
      actions.values.putAll(
          Map.of(
              "secrets.NOTARY_KEY",
              "no key",
              "secrets.NOTARY_KEY_ID",
              "ID",
              "secrets.NOTARY_ISSUER",
              "issuer"));
      assertThatThrownBy(() -> actions.run("build"))
          .hasMessageContaining("notary.p8: this is no App Store Connect API key");
    }
    Path executable = scratch.resolve("runner/release/acme-1.0.0-macos-arm64");
    assertThat(Jpkg.command("inspect", executable).run().succeeded().out())
        .contains("signed   by Acme");

    actions.values.putAll(
        Map.of("matrix.target", "macos-arm64", "matrix.path", "acme-1.0.0-macos-arm64"));
    assertThatThrownBy(() -> actions.run("try")).hasMessageContaining("exited with 7");
    assertThat(scratch.resolve("runner/calls"))
        .hasContent("codesign --verify --strict " + executable);
  }

  @ParameterizedTest
  @ValueSource(strings = {"yarn.lock", ".yarnrc.yml", "bun.lock", "pnpm-workspace.yaml"})
  void otherPackageManagersGetASoundWorkflow(String sign) throws IOException {
    Txtar.write(checkout, APP + "-- " + sign + " --\n");
    init(".");
    assertThat(checkout.resolve(".github/workflows/release.yml"))
        .content()
        .containsPattern("(yarn|bun|pnpm) install");
  }

  private Result init(Object... args) throws IOException {
    Result result = Jpkg.command("init", args).in(checkout).run().succeeded();
    Command.of(Objects.requireNonNull(System.getenv("JPKG_ACTIONLINT"), "JPKG_ACTIONLINT"))
        .in(checkout)
        .run()
        .succeeded();
    return result;
  }

  private Actions actions() throws IOException {
    Path bin = Txtar.write(scratch.resolve("bin"), MOCKS);
    Files.createSymbolicLink(bin.resolve("jpkg"), Jpkg.ROOT.resolve("jpkg"));
    var actions = new Actions(checkout, scratch.resolve("runner"));
    actions.variables.putAll(npmSettings());
    actions.variables.putAll(
        Map.of(
            "JPKG_RUNTIME_SOURCE",
            "npm",
            "GITHUB_SERVER_URL",
            "file://" + scratch.resolve("github")));
    actions.values.putAll(
        Map.of(
            "github.repository_owner", "acme",
            "github.repository", "acme/tool",
            "github.token", "unused",
            "secrets.TAP_TOKEN", "unused",
            "secrets.TAP_TOKEN != ''", "true",
            "matrix.target", "linux-x64"));
    Stream.of(
            "SIGN_KEYSTORE",
            "JPKG_SIGN_PASSWORD",
            "MACOS_KEYSTORE",
            "JPKG_MACOS_PASSWORD",
            "NOTARY_KEY",
            "NOTARY_KEY_ID",
            "NOTARY_ISSUER")
        .forEach(unset -> actions.values.put("secrets." + unset, ""));
    return actions;
  }

  private static void buildAndTry(Actions actions, String tag) throws IOException {
    actions.variables.put("GITHUB_REF_NAME", tag);
    var runners = new HashMap<String, JsonObject>();
    JsonParser.parseString(actions.run("build").get("executables"))
        .getAsJsonArray()
        .forEach(
            row ->
                runners.put(
                    row.getAsJsonObject().get("runner").getAsString(), row.getAsJsonObject()));
    assertThat(runners.keySet()).isSubsetOf("ubuntu-latest", "windows-latest");
    actions.values.put("matrix.path", runners.get("ubuntu-latest").get("path").getAsString());
    actions.run("try");
  }

  private static void release(Actions actions, String tag) throws IOException {
    buildAndTry(actions, tag);
    actions.run("publish");
  }

  private String inRepository(String name, String file) throws IOException {
    return Command.of("git", "show", "HEAD:" + file)
        .in(scratch.resolve("github/acme/" + name + ".git"))
        .run()
        .succeeded()
        .out();
  }

  private Command npm(Object... args) {
    return Command.of("sh", "-c", "npm \"$@\"", "npm", args).env(npmSettings());
  }

  /** This default registry can't be reached, so a package that strays there fails the test. */
  private Map<String, String> npmSettings() {
    return Map.of(
        "PATH", path(),
        "npm_config_cache", scratch.resolve("npm-cache").toString(),
        "npm_config_userconfig", scratch.resolve("npmrc").toString(),
        "npm_config_registry", "http://127.0.0.1:0/",
        "npm_config_fetch_retries", "0",
        "npm_config_audit", "false",
        "npm_config_update_notifier", "false");
  }

  private String path() {
    return scratch.resolve("bin")
        + ":"
        + StockNode.binary("host").getParent()
        + ":"
        + System.getenv("PATH");
  }
}
