package jpkg.internal.walker.node.packages.platform;

import static jpkg.internal.walker.node.packages.platform.Install.findings;
import static jpkg.internal.walker.node.packages.platform.Install.packages;
import static jpkg.internal.walker.node.packages.platform.Install.paths;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.fetch.Platform;
import jpkg.internal.model.ShippedFile;
import jpkg.internal.model.node.NodeApp;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The app was installed on arm64 Alpine, and its targets are platforms that run no tests. */
class PlatformPackagesTest {
  private static final String MUSL = "'os': ['linux'], 'cpu': ['arm64'], 'libc': ['musl']";
  private static final String WINDOWS = "'os': ['win32'], 'cpu': ['arm64']";
  private static final String TARGET = "win-arm64";

  @TempDir Path folder;
  private Install install;

  private static String variants(String spec) {
    return "'optionalDependencies': {'t-linux-arm64-musl': '%1$s', 't-win32-arm64': '%1$s', 't-aix-ppc64': '%1$s'}"
        .formatted(spec);
  }

  @BeforeEach
  void installATool() throws IOException {
    install =
        new Install(folder)
            .app("'dependencies': {'t': '1'}")
            .text("app/index.js", "require('t')")
            .installed("t@1.0.0", variants("1.0.0"))
            .text("app/node_modules/t/index.js", "try { require('t-linux-arm64-musl') } catch {}")
            .installed("t-linux-arm64-musl@1.0.0", MUSL)
            .published("t-win32-arm64@1.0.0", WINDOWS);
  }

  private void lock(String entries) throws IOException {
    install.text("app/package-lock.json", "{\"packages\": {" + entries.replace('\'', '"') + "}}");
  }

  @Test
  void swapsVariantsAndLeavesNoTraceOfTheOld() throws IOException {
    NodeApp app = install.build(TARGET);
    assertThat(install.fetched).containsExactly("t-win32-arm64@1.0.0");
    assertThat(packages(app)).containsExactly("n/t@1.0.0", "n/t-win32-arm64@1.0.0");
    assertThat(paths(app)).isSorted().contains("node_modules/t-win32-arm64/index.js");
    assertThat(app.toString()).doesNotContain("t-linux-arm64-musl");
    assertThat(findings(app)).isEmpty();
  }

  @Test
  void keepsWhatIsInstalledForTheTarget() throws IOException {
    assertThat(packages(install.build("alpine-arm64"))).contains("n/t-linux-arm64-musl@1.0.0");
    assertThat(install.fetched).isEmpty();
  }

  @Test
  void theHostFetchesOnlyWhenTheInstallWasMadeElsewhere() throws IOException {
    String name = "t-" + Platform.host().os().nodeName() + "-" + Platform.host().arch().token();
    String host = "'os': ['" + Platform.host().os().nodeName() + "']";
    install.published(name + "@1.0.0", host);
    install.installed("t@1.0.0", "'optionalDependencies': {'" + name + "': '1.0.0'}");
    assertThat(packages(install.build("host"))).containsExactly("n/t@1.0.0");
    install.installed("t@1.0.0", variants("1.0.0").replace("t-aix-ppc64", name));
    assertThat(packages(install.build("host"))).contains("n/" + name + "@1.0.0");
  }

  @Test
  void theLockFileDecidesARangeAndVouchesForIt() throws IOException {
    install.installed("t@1.0.0", variants("^1.0.0")).published("t-win32-arm64@1.4.0", WINDOWS);
    assertThat(packages(install.build(TARGET))).contains("n/t-win32-arm64@1.0.0");
    lock(
        "'node_modules/t-win32-arm64': {'version': '1.4.0', 'integrity': 'sha512-A', %s},"
                .formatted(WINDOWS)
            + "'node_modules/u/node_modules/t-win32-arm64': {'version': '2.0.0'}");
    install.build(TARGET);
    assertThat(install.fetched).endsWith("t-win32-arm64@1.4.0 sha512-A");
  }

  @Test
  void fetchesDependenciesOfVariantsAndNestsWhatWouldClash() throws IOException {
    install
        .app("'dependencies': {'t': '1', 'util': '1'}")
        .installed("util@1.0.0", "")
        .published("util@2.0.0", "")
        .published("lib-win32@3.0.0", WINDOWS)
        .published(
            "t-win32-arm64@1.0.0",
            WINDOWS
                + ", 'dependencies': {'util': '2.0.0'}, 'optionalDependencies': {'lib-win32': '3.0.0'}");
    assertThat(packages(install.build(TARGET)))
        .contains("n/lib-win32@3.0.0", "n/util@1.0.0", "n/t-win32-arm64/n/util@2.0.0");
  }

  @Test
  void aVariantsDependencyNeedsAnExactRelease() throws IOException {
    install.published("t-win32-arm64@1.0.0", WINDOWS + ", 'dependencies': {'util': '^2.0.0'}");
    assertThat(findings(install.build(TARGET))).containsExactly("ERROR unpinned-package");
  }

  @Test
  void eachVersionOfAToolGetsItsOwnVariant() throws IOException {
    install
        .app("'dependencies': {'t': '1', 'u': '1'}")
        .installed("u@1.0.0", "'dependencies': {'t': '2'}")
        .manifest("app/node_modules/u/node_modules/t", "t@2.0.0", variants("2.0.0"))
        .published("t-win32-arm64@2.0.0", WINDOWS);
    assertThat(packages(install.build(TARGET)))
        .contains("n/t-win32-arm64@1.0.0", "n/u/n/t-win32-arm64@2.0.0");
  }

  @Test
  void aLauncherThatWasReplacedAtInstallComesBack() throws IOException {
    NodeApp app =
        install
            .installed("t@1.0.0", variants("1.0.0") + ", 'scripts': {'postinstall': 'node link'}")
            .binary("app/node_modules/t/bin/t", Platform.host().toString())
            .binary("app/node_modules/t/bin/copy", Platform.host().toString())
            .text("registry/t@1.0.0/bin/t", "launcher")
            .build(TARGET);
    assertThat(findings(app)).isEmpty();
    assertThat(paths(app)).doesNotContain("node_modules/t/bin/copy");
    ShippedFile launcher = app.shipment().files().get(paths(app).indexOf("node_modules/t/bin/t"));
    assertThat(((ShippedFile.Data) launcher.body()).content().readAll())
        .asString()
        .isEqualTo("launcher");
  }

  @Test
  void ignoreAppliesToFetchedPackages() throws IOException {
    install.app("'dependencies': {'t': '1'}, 'pkg': {'ignore': ['**/*.md']}");
    install.text("registry/t-win32-arm64@1.0.0/README.md", "");
    assertThat(paths(install.build(TARGET)))
        .contains("node_modules/t-win32-arm64/index.js")
        .noneMatch(path -> path.endsWith(".md"));
    install.app("'dependencies': {'t': '1'}, 'pkg': {'ignore': ['node_modules/t-win32-*']}");
    NodeApp app = install.build(TARGET);
    assertThat(packages(app)).containsExactly("n/t@1.0.0");
    assertThat(findings(app)).isEmpty();
  }

  @Test
  void ignoreReachesFetchedPackagesInPnpmsStore() throws IOException {
    String store = "app/node_modules/.pnpm/u@1.0.0/node_modules/u";
    install
        .app("'dependencies': {'u': '1'}, 'pkg': {'ignore': ['**/*.md']}")
        .text("app/index.js", "")
        .manifest(store, "u@1.0.0", "'optionalDependencies': {'u-win32-arm64': '1.0.0'}")
        .link("app/node_modules/u", ".pnpm/u@1.0.0/node_modules/u")
        .published("u-win32-arm64@1.0.0", WINDOWS)
        .text("registry/u-win32-arm64@1.0.0/README.md", "");
    assertThat(paths(install.build(TARGET)))
        .contains("node_modules/.pnpm/u@1.0.0/node_modules/u-win32-arm64/index.js")
        .noneMatch(path -> path.endsWith(".md"));
  }

  @Test
  void followsAliases() throws IOException {
    install
        .installed("t@1.0.0", "'optionalDependencies': {'t-win32': 'npm:@s/t@1.0.0-win32'}")
        .published("@s/t@1.0.0-win32", WINDOWS);
    assertThat(packages(install.build(TARGET))).contains("n/t-win32@1.0.0-win32");
  }

  @Test
  void placesVariantsInPnpmsStore() throws IOException {
    String store = "app/node_modules/.pnpm/";
    NodeApp app =
        new Install(folder.resolve("pnpm"))
            .app("'dependencies': {'t': '1'}")
            .link("app/node_modules/t", ".pnpm/t@1/node_modules/t")
            .manifest(store + "t@1/node_modules/t", "t@1.0.0", variants("1.0.0"))
            .link(store + "t@1/node_modules/t-linux-arm64-musl", "../../m@1/node_modules/m")
            .manifest(store + "m@1/node_modules/m", "t-linux-arm64-musl@1.0.0", MUSL)
            .published("t-win32-arm64@1.0.0", WINDOWS)
            .build(TARGET);
    assertThat(packages(app))
        .containsExactly("n/.pnpm/t@1/n/t@1.0.0", "n/.pnpm/t@1/n/t-win32-arm64@1.0.0");
    assertThat(paths(app)).contains("node_modules/t").noneMatch(path -> path.contains("musl"));
  }

  @Test
  void failsWhereThereIsNoVariantUnlessTheToolIsOptional() throws IOException {
    assertThat(findings(install.build("macos-x64"))).containsExactly("ERROR missing-addon");
    install.app("'optionalDependencies': {'t': '1'}");
    assertThat(findings(install.build("macos-x64"))).containsExactly("NOTE optional-addon");
  }

  @Test
  void anAppMayListItsToolsVariant() throws IOException {
    for (String field : new String[] {"}, 'optionalDependencies': {", ", "}) {
      install.app("'dependencies': {'t': '1'" + field + "'t-linux-arm64-musl': '1.0.0'}");
      NodeApp app = install.build(TARGET);
      assertThat(packages(app)).containsExactly("n/t@1.0.0", "n/t-win32-arm64@1.0.0");
      assertThat(findings(app)).isEmpty();
    }
  }

  @Test
  void anExtraForOneSystemComesAndGoesInSilence() throws IOException {
    install
        .installed("t@1.0.0", "'optionalDependencies': {'events': '~2.3.0', 'registry': '1.0.0'}")
        .text("app/node_modules/t/index.js", "")
        .installed("events@2.3.3", "'os': ['darwin']")
        .published("registry@1.0.0", "'os': ['win32']");
    NodeApp app = install.build(TARGET);
    assertThat(packages(app)).containsExactly("n/registry@1.0.0", "n/t@1.0.0");
    assertThat(findings(app)).isEmpty();
  }

  @Test
  void aRequiredPackageThatRulesOutTheTargetStaysWithAWarning() throws IOException {
    NodeApp app = install.installed("t@1.0.0", "'os': ['!win32']").build(TARGET);
    assertThat(packages(app)).containsExactly("n/t@1.0.0");
    assertThat(findings(app)).containsExactly("WARNING unsupported-platform");
  }

  @Test
  void reportsAFetchThatFailsOrIsLeftOut() throws IOException {
    PackageSource offline =
        (name, version, integrity) -> {
          throw new Failure(DiagnosticId.OFFLINE, "", "");
        };
    assertThat(findings(install.build(TARGET, offline))).containsExactly("ERROR offline");
    assertThat(findings(install.build(TARGET, (name, version, integrity) -> null)))
        .containsExactly("NOTE would-fetch");
  }
}
