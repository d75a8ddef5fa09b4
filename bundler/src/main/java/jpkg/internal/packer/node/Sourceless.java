package jpkg.internal.packer.node;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.Component;
import jpkg.internal.model.ShippedFile;
import jpkg.internal.model.node.NodeApp;
import jpkg.internal.model.node.SourceModule;
import jpkg.internal.model.node.SourceModule.Format;
import jpkg.internal.scan.Shebang;
import jpkg.internal.vfs.Content;

/**
 * What {@code --sourceless} does to each file of the app's own code.
 *
 * @param scripts those that ship as bytecode alone
 * @param emptied source maps and type declarations, which tell of the source and never run
 */
record Sourceless(
    Map<String, Format> scripts, Map<String, Content> emptied, List<Finding> diagnostics) {

  static final Sourceless NONE = new Sourceless(Map.of(), Map.of(), List.of());

  static Sourceless of(NodeApp app) throws IOException {
    var reached = new HashMap<String, Format>();
    for (SourceModule module : app.graph()) {
      reached.put(module.path(), module.format());
    }
    Set<String> installed = new HashSet<>();
    app.shipment().components().stream()
        .filter(component -> !component.own())
        .map(Component::root)
        .forEach(installed::add);

    var result = new Sourceless(new TreeMap<>(), new TreeMap<>(), new ArrayList<>());
    for (ShippedFile file : app.shipment().files()) {
      if (file.body() instanceof ShippedFile.Data data && !installed.contains(file.component())) {
        String path = file.path();
        if (reached.containsKey(path)) {
          result.scripts.put(path, reached.get(path));
        } else {
          result.addUnreached(path, data.content(), app.assets().contains(path));
        }
      }
    }
    if (result.diagnostics.stream().anyMatch(d -> d.severity() == Finding.Severity.ERROR)) {
      throw new Failure(result.diagnostics);
    }
    return result;
  }

  private void addUnreached(String path, Content content, boolean isAsset) throws IOException {
    boolean describesSource = endsWith(path, ".map", ".d.ts", ".d.cts", ".d.mts");
    boolean isScript =
        endsWith(path, ".js", ".cjs", ".mjs") || isTypeScript(path) || isNodeProgram(path, content);
    boolean isOtherSource = endsWith(path, ".jsx", ".tsx", ".vue", ".svelte", ".coffee");
    if (!describesSource && !isScript && !isOtherSource) {
      return;
    }
    if (isAsset) {
      String cause = "it ships as readable source, because \"assets\" names it";
      diagnostics.add(Finding.note(DiagnosticId.SOURCE_IN_ASSETS, cause, "").at(path));
    } else if (describesSource) {
      emptied.put(path, Content.of(new byte[0]));
    } else if (isOtherSource) {
      diagnostics.add(cannotHide(path, "Node can't compile this kind of file"));
    } else {
      scripts.put(path, endsWith(path, ".mjs", ".mts") ? Format.MODULE : Format.AMBIGUOUS);
      diagnostics.add(
          Finding.note(
                  DiagnosticId.UNREACHED_BYTECODE,
                  "no literal import names it: it can be loaded, but its text can't be read",
                  "If the app serves, copies or parses it, list it under \"assets\".")
              .at(path));
    }
  }

  /** A script with no extension, such as a second {@code bin}, is known by its first line. */
  private static boolean isNodeProgram(String path, Content content) throws IOException {
    return path.lastIndexOf('.') <= path.lastIndexOf('/')
        && Shebang.of(content.head(Shebang.LONGEST)).filter(Shebang::isForNode).isPresent();
  }

  static boolean isTypeScript(String path) {
    return endsWith(path, ".ts", ".cts", ".mts");
  }

  private static boolean endsWith(String path, String... suffixes) {
    return Stream.of(suffixes).anyMatch(path::endsWith);
  }

  static Finding cannotHide(String path, String why) {
    return Finding.error(
            DiagnosticId.SOURCELESS_FILE,
            "it can't ship as bytecode alone: " + why,
            "List it under \"ignore\" to leave it out, or under \"assets\" to ship it as it is.")
        .at(path);
  }

  static void refuseIf(BootOptions options, String obstacle, String fix) {
    if (options.sourceless()) {
      throw new Failure(
          DiagnosticId.SOURCELESS_TARGET, "--sourceless needs bytecode, but " + obstacle, fix);
    }
  }
}
