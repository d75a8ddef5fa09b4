package jpkg.internal.pipeline.check;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jpkg.internal.pipeline.check.FileUse.Access;

/**
 * Names the likely cause of a difference, from the files that each run sought.
 *
 * @param isGiven whether the executable had a copy of a file on its disk
 * @param isInput whether an argument singles it out
 */
record Causes(
    Subject subject, Run plain, Run packed, Predicate<Path> isGiven, Predicate<Path> isInput) {
  private static final int MOST_NAMED = 3;

  /** The cause and its cure, if the files tell of one. */
  Optional<String> likeliest(Unshipped unshipped) throws IOException {
    List<Path> diverted =
        files(packed, use -> use.access() == Access.DIVERTED && isOffDisk(use.file()));
    if (!diverted.isEmpty()) {
      return cause(
          "the app names %s by an absolute path into this checkout, which other machines lack.\n"
              + "Start that path from __dirname or import.meta.dirname.",
          diverted);
    }
    if (!unshipped.lacking().isEmpty()) {
      return lacking(subject, unshipped.lacking());
    }
    List<Path> missed = missedInWorkingFolder();
    if (!missed.isEmpty()) {
      return cause(
          """
          the command needs its own folder. It looks for %s by a relative path.
          Start that path from __dirname or import.meta.dirname.
          If it is an input, name it after --, or start the check in a folder of inputs.""",
          missed);
    }
    List<Path> sent = files(plain, use -> use.access() == Access.SEND && !isInput.test(use.file()));
    if (!sent.isEmpty() && !plain.trace().all(Trace.Kind.PROGRAM).isEmpty()) {
      return cause(
          "the packed path of %s reaches another program through a pipe or a file.\n"
              + "That program can't read it. Pass the path as an argument, or pipe the file's contents.",
          sent);
    }
    var edited = new ArrayList<Path>();
    for (Path file : files(plain, use -> use.access() == Access.READ)) {
      if (subject.isEdited(file)) {
        edited.add(file);
      }
    }
    return edited.isEmpty()
        ? operatorsFiles(unshipped)
        : cause("the executable has an older version of %s.\nBuild it again.", edited);
  }

  /**
   * What a command read from its working folder, the app's, though it neither ships nor is named.
   */
  List<Path> unshippedInWorkingFolder(OperatorFiles operators) throws IOException {
    var files = new TreeSet<Path>();
    for (FileUse use : subject.isServer() ? List.<FileUse>of() : plain.uses()) {
      Path file = use.file();
      if (use.access() == Access.READ
          && use.relative()
          && file.startsWith(subject.project().folder())
          && Files.isRegularFile(file)
          && !subject.ships(file)
          && !isInput.test(file)
          && !operators.includes(file)) {
        files.add(file);
      }
    }
    return List.copyOf(files);
  }

  static Optional<String> lacking(Subject subject, List<Path> files) {
    return files.isEmpty() ? Optional.empty() : cause(subject, "the executable lacks %s.", files);
  }

  /** Only a command without a home has no place for them. */
  private Optional<String> operatorsFiles(Unshipped unshipped) {
    List<Path> files =
        Stream.concat(unshipped.secrets().stream(), unshipped.data().stream()).toList();
    return files.isEmpty() || subject.isServer() || subject.project().homePackage() != null
        ? Optional.empty()
        : cause(
            "the command reads %s beside its code, and private files stay out.\n"
                + "Read them from the working folder, or from the user's home.",
            files);
  }

  private List<Path> missedInWorkingFolder() {
    if (subject.isServer()) {
      return List.of();
    }
    var found = new HashSet<>(files(plain, FileUse::looks));
    Predicate<FileUse> isMissed =
        use -> found.contains(use.file()) && !Subject.isInstalled(use.file()) && use.looks();
    List<Path> absent = files(packed, isMissed.and(use -> !isGiven.test(use.file())));
    return absent.isEmpty()
        ? files(packed, isMissed.and(use -> use.access() == Access.LIST))
        : absent;
  }

  /** A folder may be there, and still lack its packed files. */
  private boolean isOffDisk(Path file) {
    return Files.isDirectory(file) || !isGiven.test(file);
  }

  /** The shipped files among a run's uses of some kind. */
  private List<Path> files(Run run, Predicate<FileUse> kind) {
    return run.uses().stream()
        .filter(kind)
        .map(FileUse::file)
        .distinct()
        .filter(subject::ships)
        .toList();
  }

  private Optional<String> cause(String text, List<Path> files) {
    return cause(subject, text, files);
  }

  private static Optional<String> cause(Subject subject, String text, List<Path> files) {
    String names =
        files.stream().limit(MOST_NAMED).map(subject::nameOf).collect(Collectors.joining(", "));
    String more = files.size() > MOST_NAMED ? " and " + (files.size() - MOST_NAMED) + " more" : "";
    return Optional.of("Likely cause: " + text.replace("%s", names + more));
  }
}
