package jpkg.samples;

import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import jpkg.samples.harness.Case;
import jpkg.samples.harness.Conformance;
import jpkg.samples.harness.StockNode;
import jpkg.samples.harness.Trees;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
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
    check(Case.probe(name, scratch.resolve(name)), "22", "win-x64");
  }

  static List<String> windowsProbe() throws IOException {
    List<String> names = new ArrayList<>();
    for (String name : Selection.probes()) {
      Path folder = Files.createTempDirectory("jpkg-probe");
      if (Case.probe(name, folder).appliesOnWindows()) {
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
