package jpkg.internal.pipeline.check;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * What the user gives the app to work on.
 *
 * @param folder the real folder in whose copy the app starts
 */
record Inputs(Path folder, List<String> arguments) {
  /** What may precede a path in an argument, the path, and the part of a glob that is none. */
  private static final Pattern ARGUMENT =
      Pattern.compile("(?s)([,:]?(?:[^=/\\\\]*=|-\\w(?=/))?(?:@|file://)?)([^*?{]*)(.*)");

  /** Where another absolute path starts in a list of them. */
  private static final Pattern LISTED = Pattern.compile("(?=[,:]/[^/])");

  /** The paths that the arguments may name. Those of outputs don't exist yet. */
  List<Path> named() {
    return arguments.stream()
        .flatMap(LISTED::splitAsStream)
        .flatMap(argument -> pathIn(argument).stream())
        .map(path -> folder.resolve(path).normalize())
        .toList();
  }

  /** Whether an argument names something by a path from the working folder. */
  boolean namesSomethingInFolder() {
    return arguments.stream()
        .flatMap(argument -> pathIn(argument).stream())
        .anyMatch(path -> !path.isAbsolute() && Files.exists(folder.resolve(path)));
  }

  /** A test of whether an argument names a real path, or a folder above it. */
  Predicate<Path> covering() throws IOException {
    return covering(path -> true);
  }

  /**
   * The same, where an argument such as "." says nothing of the files of the app in that folder.
   */
  Predicate<Path> singlingOut(Path app) throws IOException {
    return covering(path -> !app.startsWith(path));
  }

  private Predicate<Path> covering(Predicate<Path> counts) throws IOException {
    var real = new ArrayList<Path>();
    for (Path path : named()) {
      real.add(path);
      real.add(Files.exists(path) ? path.toRealPath() : path);
    }
    real.removeIf(counts.negate());
    return file -> real.stream().anyMatch(file::startsWith);
  }

  /** The arguments, with each absolute path leading to its copy. */
  List<String> argumentsIn(Scratch scratch) {
    return arguments.stream()
        .map(
            argument ->
                LISTED
                    .splitAsStream(argument)
                    .map(piece -> moved(piece, scratch))
                    .collect(Collectors.joining()))
        .toList();
  }

  private static String moved(String argument, Scratch scratch) {
    Path root = pathIn(argument).filter(Path::isAbsolute).map(Path::getRoot).orElse(null);
    if (root == null) {
      return argument;
    }
    int start = parts(argument).end(1);
    return argument.substring(0, start)
        + scratch.copyOf(root)
        + File.separator
        + argument.substring(start + root.toString().length());
  }

  private static Matcher parts(String argument) {
    Matcher parts = ARGUMENT.matcher(argument);
    if (!parts.matches()) {
      throw new AssertionError("every text matches");
    }
    return parts;
  }

  private static Optional<Path> pathIn(String argument) {
    Matcher parts = parts(argument);
    boolean isGlob = !parts.group(3).isEmpty();
    String text = isGlob ? parts.group(2).replaceFirst("[^/\\\\]*$", "") : parts.group(2);
    try {
      Path path = Path.of(text);
      // A route such as /api/users only looks like a path.
      boolean isNoFile =
          path.isAbsolute()
              && (path.getNameCount() == 0
                  || FileSet.isDevice(path)
                  || !Files.exists(path.getRoot().resolve(path.getName(0))));
      return text.isEmpty() || isNoFile ? Optional.empty() : Optional.of(path);
    } catch (InvalidPathException e) {
      return Optional.empty();
    }
  }
}
