package jpkg.samples;

import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import jpkg.samples.harness.Case;
import jpkg.samples.harness.Conformance;
import jpkg.samples.harness.Mode;
import jpkg.samples.harness.Musl;
import jpkg.samples.harness.Sandbox;
import jpkg.samples.harness.StockNode;
import jpkg.samples.harness.Trees;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Packaged, the probes and the published apps behave as they do under plain Node. */
@Execution(ExecutionMode.CONCURRENT)
class CorpusIT {
  @TempDir Path scratch;

  @ParameterizedTest(name = "{0} on Node {1}", allowZeroInvocations = true)
  @MethodSource
  void probe(String name, String node) throws IOException {
    check(Case.probe(name, scratch.resolve(name)), node, StockNode.HOST);
  }

  static Stream<Arguments> probe() throws IOException {
    return onEachNode(Selection.probes(), "22,24,26");
  }

  @ParameterizedTest(name = "{0}, {1}, on Node {2}", allowZeroInvocations = true)
  @MethodSource
  void inMode(String name, Mode mode, String node) throws IOException {
    Case probe = Case.probe(name, scratch.resolve(name));
    Conformance.check(probe, mode, "node" + node + "-" + StockNode.HOST, scratch);
  }

  static List<Arguments> inMode() throws IOException {
    List<Arguments> runs = new ArrayList<>();
    for (Mode mode : List.of(Mode.RELOCATED, Mode.PKG)) {
      for (String name : where(Selection.probesInModes(), probe -> probe.appliesIn(mode))) {
        Selection.nodes("24").forEach(node -> runs.add(arguments(name, mode, node)));
      }
    }
    return runs;
  }

  /** Else the modes would only repeat the plain runs. Plain Node prints "true" in both. */
  @ParameterizedTest
  @CsvSource({
    "RELOCATED, !__dirname.startsWith('/snapshot')",
    "PKG, __dirname.startsWith('/snapshot') === 'pkg' in process"
  })
  void eachModeTakesEffect(Mode mode, String claim) throws IOException {
    String files =
        "-- app/package.json --\n{\"bin\": \"a.js\"}\n-- app/a.js --\nconsole.log(%s);\n";
    Case probe = Case.of(files.formatted(claim), scratch.resolve("case"));
    Conformance.check(probe, mode, "node24-" + StockNode.HOST, scratch);
  }

  @ParameterizedTest(name = "{0} on Node {1}", allowZeroInvocations = true)
  @MethodSource
  void app(String name, String node) throws IOException {
    check(Case.app(name, scratch.resolve(name)), node, StockNode.HOST);
  }

  static Stream<Arguments> app() throws IOException {
    return onEachNode(Selection.apps(), "24");
  }

  @ParameterizedTest(name = "{0} on Node {1}", allowZeroInvocations = true)
  @MethodSource
  void tool(String name, String node) throws IOException {
    check(Case.tool(name, scratch.resolve(name)), node, StockNode.HOST);
  }

  static Stream<Arguments> tool() throws IOException {
    return onEachNode(Selection.tools(), "24");
  }

  @Tag("platforms")
  @ParameterizedTest(name = "{0} under Wine", allowZeroInvocations = true)
  @MethodSource
  void windowsProbe(String name) throws IOException {
    // Under Wine all tests are one user, so each probe gets a fresh home by its name.
    String own = "probe-" + name;
    Case probe = Case.renamedProbe(name, own, scratch.resolve(name));
    Trees.delete(Files.createDirectories(Sandbox.wineHomes().resolve(own)));
    check(probe, Selection.nodes("24").get(0), "win-x64");
  }

  static List<String> windowsProbe() throws IOException {
    return where(Selection.probes(), Case::appliesOnWindows);
  }

  /** {@code -Dflags=--compact} runs them all so. */
  @Tag("platforms")
  @ParameterizedTest(name = "{0}, compact, on {1}")
  @CsvSource({
    "children-of-every-kind, node22-linux-x64",
    "fork-and-exec-path, node24-linux-x64",
    "through-a-shell, node24-linux-x64",
    "workers, node26-linux-x64",
    "fork-and-exec-path, node24-win-x64"
  })
  void compactProbe(String name, String target) throws IOException {
    Conformance.check(Case.probe(name, scratch.resolve(name)), target, scratch, "--compact");
  }

  @Tag("platforms")
  @ParameterizedTest(name = "{0} on musl", allowZeroInvocations = true)
  @MethodSource("jpkg.samples.Selection#probesOnMusl")
  void alpineProbe(String name) throws IOException {
    Case probe = Case.probe(name, scratch.resolve(name));
    Conformance.check(probe, Musl.TARGET, scratch, Selection.flags());
  }

  private static List<String> where(List<String> probes, Predicate<Case> applies)
      throws IOException {
    List<String> names = new ArrayList<>();
    for (String name : probes) {
      Path folder = Files.createTempDirectory("jpkg-probe");
      if (applies.test(Case.probe(name, folder))) {
        names.add(name);
      }
      Trees.delete(folder);
    }
    return names;
  }

  private void check(Case subject, String node, String platform) throws IOException {
    Conformance.check(subject, "node" + node + "-" + platform, scratch, Selection.flags());
  }

  private static Stream<Arguments> onEachNode(List<String> names, String defaultNodes) {
    List<String> nodes = Selection.nodes(defaultNodes);
    return names.stream().flatMap(name -> nodes.stream().map(node -> arguments(name, node)));
  }
}
