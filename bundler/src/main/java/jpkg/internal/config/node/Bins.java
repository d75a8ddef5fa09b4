package jpkg.internal.config.node;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Options;
import jpkg.internal.model.Reporter;
import jpkg.internal.model.node.Project;
import jpkg.internal.resolve.PackageJson;

/**
 * Which of a package's {@code bin} entries an executable holds.
 *
 * @param opened the project, with the chosen entry
 * @param held the entry's command first
 * @param others those that a build leaves for another
 */
public record Bins(OpenProject opened, List<String> held, List<String> others) {

  /**
   * A build holds one command, and a release all, unless {@code --bin} names one.
   *
   * @param isForNode whether a script is not one for a shell or the like
   */
  public static Bins choose(
      OpenProject opened, BuildRequest request, Predicate<Path> isForNode, Reporter reporter) {
    Project project = opened.project();
    Map<String, Path> all = DeclaredCommands.binsOf(project);
    String asked = request.get(Options.BIN);
    boolean startsOtherwise = opened.entryNamed() || request.has(Options.SCRIPT);
    if (asked != null) {
      Path entry = all.get(asked);
      if (startsOtherwise) {
        throw Failure.usage(
            "--bin can't go with --script, or with a script as the input", "Drop one of them.");
      } else if (entry == null) {
        throw Failure.usage(
            "the package has no command \"" + asked + "\"",
            all.isEmpty()
                ? "It has no \"bin\", so drop --bin."
                : "Use one of: " + String.join(", ", all.keySet()) + ".");
      }
      Project named = project.named(asked).startedBy(DeclaredCommands.startOf(asked, all, project));
      return new Bins(opened.with(named), List.of(asked), List.of());
    } else if (request.has(Options.SCRIPT)) {
      return new Bins(
          opened, List.copyOf(DeclaredCommands.ofScripts(project, request).keySet()), List.of());
    }

    // The command that is named after the package comes first, if it is the entry's.
    String first =
        Stream.concat(Stream.of(project.name()), all.keySet().stream())
            .filter(name -> project.entry().equals(all.get(name)))
            .findFirst()
            .orElse(project.name());
    if (startsOtherwise || !project.entry().equals(all.get(first))) {
      // Only a command that "bin" names keeps its name.
      return new Bins(
          opened, List.of(all.containsKey(first) ? first : request.nameOr(first)), List.of());
    }
    var held = new LinkedHashMap<>(Map.of(first, DeclaredCommands.startOf(first, all, project)));
    var others = new LinkedHashMap<>(all);
    others.remove(first);
    if (!request.forRelease()) {
      return new Bins(
          opened.with(project.withCommands(held)), List.of(first), List.copyOf(others.keySet()));
    }
    others.forEach(
        (name, script) -> {
          if (isForNode.test(script)) {
            held.put(name, DeclaredCommands.startOf(name, all, project));
          } else {
            String cause =
                "the command " + name + " is no script for Node, so the release lacks it";
            reporter.report(
                Finding.warning(
                        DiagnosticId.FOREIGN_ENTRY,
                        cause,
                        "Write it in JavaScript, or ship it apart.")
                    .at(PackageJson.FILE_NAME));
          }
        });
    return new Bins(opened.with(project.withCommands(held)), List.copyOf(held.keySet()), List.of());
  }
}
