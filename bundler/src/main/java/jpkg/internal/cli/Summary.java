package jpkg.internal.cli;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import jpkg.internal.model.BuildResult;
import jpkg.internal.model.BuildResult.Executable;
import jpkg.internal.model.BuildResult.PackageSize;
import jpkg.internal.model.BuildResult.PackedFile;
import jpkg.internal.model.PrivateFiles;
import jpkg.internal.model.Role;
import jpkg.internal.model.Saving;
import jpkg.internal.model.Sizes;

/** Tells a person what a build wrote, and where the bytes went. */
final class Summary {
  private static final int LARGEST_PACKAGES = 3;
  private static final int NAMED_FILES = 10;
  private static final long WORTH_SAVING = 1_000_000;

  private Summary() {}

  static List<String> lines(BuildResult result, Console console) {
    var lines = new ArrayList<String>();
    if (result.dryRun()) {
      lines.add("Would ship:");
      reasons(result).forEach(line -> lines.add("  " + line));
    }
    String verb = result.dryRun() ? "Would write " : "Wrote ";
    for (Executable executable : result.executables()) {
      String size = result.dryRun() ? "" : ", " + Sizes.format(executable.size());
      if (executable.unpackedSize() > 0) {
        size += ", which unpacks to " + Sizes.format(executable.unpackedSize());
      }
      lines.add(
          verb + console.shorten(executable.path()) + " (" + executable.target() + size + ")");
      breakdown(executable, lines);
    }
    result.releaseFiles().forEach(file -> lines.add(verb + console.shorten(file)));

    Optional.ofNullable(result.role()).ifPresent(role -> describe(role, lines));
    List<String> savings =
        result.executables().get(0).savings().stream()
            .sorted(Comparator.comparingLong(Saving::bytes).reversed())
            .map(
                each ->
                    each.flag()
                        + (each.atMost() ? " (up to " : " (about ")
                        + Sizes.format(each.bytes())
                        + ")")
            .toList();
    if (!savings.isEmpty()) {
      lines.add("To save space: " + String.join(", ", savings));
    }
    List<String> unreferenced =
        result.executables().get(0).files().stream()
            .filter(PackedFile::unreferenced)
            .sorted(Comparator.comparingLong(PackedFile::size).reversed())
            .map(PackedFile::path)
            .toList();
    if (!unreferenced.isEmpty()) {
      lines.add("Shipped though no code names them: " + some(unreferenced, NAMED_FILES));
    }
    PrivateFiles privateFiles = result.privateFiles();
    list("Shipped though git ignores them: ", privateFiles.ignoredShipped(), lines);
    list("Left out as secrets: ", privateFiles.secretsLeftOut(), lines);
    list("Left out as git ignores them: ", privateFiles.ignoredLeftOut(), lines);
    localeAdvice(result.executables()).ifPresent(lines::add);
    if (!result.otherCommands().isEmpty()) {
      lines.add(
          "Other commands: "
              + String.join(", ", result.otherCommands())
              + ". `jpkg build --bin NAME` makes one, and `jpkg release` all.");
    }
    return lines.stream().map(Console::printable).toList();
  }

  private static void describe(Role role, List<String> lines) {
    lines.add(
        "It is a "
            + (role.isServer() ? "server" : "command")
            + ", since "
            + role.reason()
            + "."
            + (role.isServer() ? " It keeps its data in the folder that it is started in." : "")
            + (role.couldServe()
                ? " It has a start script too, so if it is a server, add --server."
                : ""));
    String first = role.scripts().keySet().stream().findFirst().orElse("");
    role.scripts()
        .forEach(
            (script, steps) -> {
              String start = script.equals(first) ? "Each start" : "--jpkg-command=" + script;
              lines.add("  " + start + " runs: " + String.join(" && ", steps));
            });
  }

  private static void list(String label, List<String> paths, List<String> lines) {
    if (!paths.isEmpty()) {
      lines.add(label + String.join(", ", paths));
    }
  }

  private static Optional<String> localeAdvice(List<Executable> executables) {
    long saving = executables.stream().mapToLong(Executable::localeSaving).min().orElse(0);
    boolean forMacos = executables.stream().anyMatch(each -> each.target().contains("-macos-"));
    return saving < WORTH_SAVING
        ? Optional.empty()
        : Optional.of(
            "If English is all that the app needs of Intl, --locales en saves "
                + Sizes.format(saving)
                + (forMacos ? " (on macOS it shrinks only the download)" : ""));
  }

  /** A line for each file that ships to any target. */
  private static List<String> reasons(BuildResult result) {
    return result.executables().stream()
        .flatMap(executable -> executable.files().stream())
        .map(file -> Console.printable(file.path() + "  (" + file.reason() + ")"))
        .distinct()
        .sorted()
        .toList();
  }

  private static void breakdown(Executable executable, List<String> lines) {
    List<PackageSize> own = executable.packages().stream().filter(PackageSize::own).toList();
    List<PackageSize> installed = executable.packages().stream().filter(p -> !p.own()).toList();
    if (executable.runtimeSize() > 0) {
      lines.add(row("runtime", executable.runtimeSize(), ""));
    }
    lines.add(
        row("app", size(own), count(own.stream().mapToInt(PackageSize::files).sum(), "file")));
    if (!installed.isEmpty()) {
      List<String> sized =
          installed.stream().map(each -> each.name() + " " + Sizes.format(each.size())).toList();
      lines.add(row("packages", size(installed), some(sized, LARGEST_PACKAGES)));
    }
    if (executable.prunedFiles() > 0) {
      String saved = "saved in " + count(executable.prunedFiles(), "file");
      lines.add(row("pruned", executable.prunedSize(), saved));
    }
  }

  private static String row(String name, long bytes, String detail) {
    String size = Sizes.format(bytes);
    String gap = " ".repeat(18 - name.length() - size.length());
    return ("  " + name + gap + size + "  " + detail).stripTrailing();
  }

  private static long size(List<PackageSize> packages) {
    return packages.stream().mapToLong(PackageSize::size).sum();
  }

  private static String count(int number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  private static String some(List<String> items, int most) {
    String more = items.size() > most ? " and " + (items.size() - most) + " more" : "";
    return items.stream().limit(most).collect(Collectors.joining(", ")) + more;
  }
}
