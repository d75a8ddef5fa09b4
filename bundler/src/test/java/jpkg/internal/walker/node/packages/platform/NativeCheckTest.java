package jpkg.internal.walker.node.packages.platform;

import static jpkg.internal.walker.node.packages.platform.Install.findings;
import static jpkg.internal.walker.node.packages.platform.Install.paths;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import jpkg.internal.fetch.Platform;
import jpkg.internal.model.node.NodeApp;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NativeCheckTest {
  private static final String PACKAGE = "app/node_modules/fast/";
  private static final String COMPILED = PACKAGE + "build/Release/fast.node";
  private static final String HOST = Platform.host().toString();
  private static final String ELSEWHERE = "win-arm64";

  @TempDir Path folder;
  private Install install;

  @BeforeEach
  void installAPackage() throws IOException {
    install =
        new Install(folder)
            .app("'dependencies': {'fast': '1'}")
            .text("app/index.js", "require('fast')")
            .installed("fast@1.0.0", "");
  }

  private List<String> nativeFiles(String target) throws IOException {
    NodeApp app = install.build(target);
    assertThat(findings(app)).isEmpty();
    return paths(app).stream()
        .filter(path -> !path.matches(".*\\.js(on)?"))
        .map(path -> path.replace("node_modules/fast/", ""))
        .toList();
  }

  @Test
  void picksEachTargetsPrebuilds() throws IOException {
    install
        .binary(PACKAGE + "prebuilds/linux-x64/glibc.node", "linux-x64")
        .binary(PACKAGE + "prebuilds/linux-x64/musl.node", "alpine-x64")
        .binary(PACKAGE + "prebuilds/android-x64/a.node", "android-x64")
        .binary(PACKAGE + "prebuilds/darwin-x64+arm64/a.node", "universal")
        .binary(PACKAGE + "prebuilds/win32-x64/22.node", "win-x64 node_register_module_v127")
        .binary(PACKAGE + "prebuilds/win32-x64/24.node", "win-x64 node_register_module_v137")
        .text(PACKAGE + "prebuilds/win32-x64/a.pdb", "")
        .binary(PACKAGE + "lib/arm.node", "linux-arm64")
        .binary(PACKAGE + "lib/libarm.so.1", "linux-arm64");
    assertThat(nativeFiles("linux")).containsExactly("prebuilds/linux-x64/glibc.node");
    assertThat(nativeFiles("alpine")).containsExactly("prebuilds/linux-x64/musl.node");
    assertThat(nativeFiles("macos")).containsExactly("prebuilds/darwin-x64+arm64/a.node");
    assertThat(nativeFiles("linux-arm64")).containsExactly("lib/arm.node", "lib/libarm.so.1");
    assertThat(nativeFiles("node22-win"))
        .containsExactly("prebuilds/win32-x64/22.node", "prebuilds/win32-x64/a.pdb");
  }

  @Test
  void anAddonCompiledHereFailsElsewhereAndNamesItsPackage() throws IOException {
    install.binary(COMPILED, HOST);
    assertThat(nativeFiles("host")).containsExactly("build/Release/fast.node");
    assertThat(install.build(ELSEWHERE).diagnostics())
        .singleElement()
        .satisfies(
            error -> {
              assertThat(error.id()).hasToString("missing-addon");
              assertThat(error.cause()).contains("fast@1.0.0", ELSEWHERE, HOST);
              assertThat(error.fix()).contains("build on that platform", "ignore");
            });
  }

  @Test
  void aProgramInSeveralBuildsShipsOnlyThoseThatTheTargetMayRun() throws IOException {
    install
        .binary(PACKAGE + "bin/tool-linux-x64", "linux-x64")
        .binary(PACKAGE + "bin/tool-linux-x64-musl", "alpine-x64")
        .binary(PACKAGE + "bin/tool-linux-arm64", "linux-arm64")
        .binary(PACKAGE + "win/arm/tool.exe", "win-arm64")
        .binary(PACKAGE + "win/tool.exe", "win-x64")
        .binary(PACKAGE + "win/icu.dll", "win-x64")
        .binary(PACKAGE + "win/wsl-helper.exe", "win-x64");
    assertThat(nativeFiles("linux-x64"))
        .containsExactly("bin/tool-linux-x64", "win/wsl-helper.exe");
    assertThat(nativeFiles("win-arm64"))
        .containsExactly("win/arm/tool.exe", "win/icu.dll", "win/tool.exe", "win/wsl-helper.exe");
    assertThat(nativeFiles("macos")).hasSize(7);
    install.app(
        "'dependencies': {'fast': '1'}, 'pkg': {'assets': 'node_modules/fast/win/tool.exe'}");
    assertThat(nativeFiles("linux-x64")).contains("win/tool.exe", "win/icu.dll");
  }

  @Test
  void ignoringTheAddonIsAWayOut() throws IOException {
    install.binary(COMPILED, HOST);
    install.app("'dependencies': {'fast': '1'}, 'pkg': {'ignore': ['**/fast.node']}");
    assertThat(nativeFiles(ELSEWHERE)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"node_register_module_v127", "record127"})
  void anAddonForOneAbiServesOneMajor(String symbol) throws IOException {
    install.binary(COMPILED, "linux-x64 " + symbol);
    assertThat(nativeFiles("node22-linux")).hasSize(1);
    NodeApp app = install.build("node24-linux");
    assertThat(findings(app)).containsExactly("ERROR addon-abi");
    assertThat(app.diagnostics().get(0).cause()).contains("fast@1.0.0", "127", "137");
    assertThat(app.diagnostics().get(0).fix()).contains("node22-linux-x64");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          WARN  | try { b = require('./build/Release/fast.node'); ({ c } = b) } catch {}
          NOTE  | try { b = require('find')(__dirname) } catch (e) { b = slow }
          WARN  | try { b = require('find')(__dirname) } catch { b = null }
          NOTE  | try { b = require('find')(__dirname) } catch { module.exports = require('./js') }
          WARN  | try { if (x) { b = require('find')('fast') } } catch (e) { debug(e) }
          ERROR | b = require('find')(__dirname)
          ERROR | b = require(locate()); try { require('other') } catch {}
          ERROR | try { require('./build/Release/fast') } catch { require('./build/Debug/fast') }
          ERROR | try { b = require('find')(__dirname) } catch { throw new Error('rebuild') }
          ERROR | try { b = require('find')(__dirname) } catch (e) { errors.push(e) }
          ERROR | try { b = require('find')(__dirname) } catch {} if (!b) { throw new Error('no') }
          """)
  void aFallbackInJavaScriptMakesAnAddonOptional(String severity, String code) throws IOException {
    install.binary(COMPILED, HOST).text(PACKAGE + "index.js", code);
    NodeApp app = install.build(ELSEWHERE);
    assertThat(findings(app)).singleElement().asString().startsWith(severity);
    assertThat(app.graph().toString()).doesNotContain("path=node_modules/fast/build");
    assertThat(paths(app)).noneMatch(path -> path.endsWith(".node"));
  }

  @Test
  void theBuildsConfigurationTellsAnAbiThatTheFileHides() throws IOException {
    install.binary(COMPILED, "linux-x64 node_module_register");
    install.text(PACKAGE + "build/config.gypi", "{\"node_module_version\": 115}");
    assertThat(findings(install.build("linux"))).containsExactly("ERROR addon-abi");
  }

  @Test
  void aPackageBehindAnOptionalDependencyMayGoWithout() throws IOException {
    install
        .app("'dependencies': {'ssh': '1'}")
        .text("app/index.js", "require('ssh')")
        .installed("ssh@1.0.0", "'optionalDependencies': {'between': '1'}")
        .installed("between@1.0.0", "'dependencies': {'fast': '1'}")
        .binary(COMPILED, HOST);
    assertThat(findings(install.build(ELSEWHERE))).containsExactly("NOTE optional-addon");
  }

  @Test
  void aPublishedHelperForAnotherSystemIsNoFault() throws IOException {
    install.binary(PACKAGE + "arm64/attributes.node", ELSEWHERE);
    assertThat(nativeFiles("linux")).isEmpty();
    install.text(PACKAGE + "binding.gyp", "");
    assertThat(findings(install.build("linux"))).containsExactly("ERROR missing-addon");
  }

  @Test
  void aBundleMayTryAddonsThatItHasOnlyForOtherSystems() throws IOException {
    install.binary(PACKAGE + "clone.darwin.node", "macos-arm64");
    install.binary(PACKAGE + "clone.win32.node", "win-x64");
    install.text(
        PACKAGE + "index.js", "try { require('./clone.darwin.node') } catch (e) { l = e }");
    assertThat(findings(install.build("linux"))).isEmpty();
    install.text(PACKAGE + "index.js", "require('./clone.darwin.node')");
    assertThat(findings(install.build("linux"))).containsExactly("ERROR missing-addon");
  }

  @Test
  void warnsOfProgramsThatWereMadeForThisMachineAlone() throws IOException {
    install.binary(PACKAGE + "bin/tool", HOST);
    assertThat(nativeFiles(ELSEWHERE)).containsExactly("bin/tool");
    install.installed("fast@1.0.0", "'scripts': {'install': 'node download'}");
    assertThat(findings(install.build("host"))).isEmpty();
    assertThat(findings(install.build(ELSEWHERE))).containsExactly("WARNING foreign-program");
    install.binary(PACKAGE + "bin/tool.exe", ELSEWHERE);
    assertThat(findings(install.build(ELSEWHERE))).isEmpty();
    install.binary("app/bin/mine", HOST);
    assertThat(findings(install.build(ELSEWHERE))).containsExactly("WARNING foreign-program");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          ERROR missing-addon | require('fast')
          ERROR missing-addon | require('./native')
          ERROR missing-addon | /* A cross-platform tool. */ require('fast')
          NOTE optional-addon | try { require('fast') } catch {}
          NOTE optional-addon | try { require('./native') } catch {}
          NOTE optional-addon | if (process.platform === 'linux') require('fast')
          """)
  void anOptionalDependencyIsNeededIfOwnCodeInsistsOnIt(String finding, String code)
      throws IOException {
    install
        .app("'optionalDependencies': {'fast': '1'}")
        .text("app/index.js", code)
        .text("app/native.js", "require('fast')")
        .binary(COMPILED, HOST);
    assertThat(findings(install.build(ELSEWHERE))).containsExactly(finding);
  }
}
