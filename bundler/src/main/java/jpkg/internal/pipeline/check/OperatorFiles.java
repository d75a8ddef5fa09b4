package jpkg.internal.pipeline.check;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import jpkg.internal.model.node.Configuration;
import jpkg.internal.pipeline.check.FileUse.Access;
import jpkg.internal.scan.PathUse;
import jpkg.internal.scan.Script;
import jpkg.internal.vfs.SlashPaths;
import jpkg.internal.walker.node.NodeWalker;
import jpkg.internal.walker.node.common.Names;

/** Tells, of the files that stayed out, those that belong to whoever runs the app. */
final class OperatorFiles {
  private final Subject subject;

  /** The files that the app wrote, and the folders that it made or wrote into. */
  private final Set<Path> written = new HashSet<>();

  /** The ends of the paths that its scripts write to, though this run may not have. */
  private final Set<String> writable = new HashSet<>();

  OperatorFiles(Subject subject, List<FileUse> uses) throws IOException {
    this.subject = subject;
    for (FileUse use : uses) {
      // Making a folder whose files ship says nothing of what is in it.
      if (use.access() == Access.WRITE && !holdsShipped(use.file())) {
        written.add(use.file());
        if (!Files.isDirectory(use.file()) && !subject.ships(use.file().resolveSibling(""))) {
          written.add(use.file().resolveSibling(""));
        }
      }
    }
    for (Path script :
        uses.stream()
            .filter(use -> use.access() == Access.READ)
            .map(FileUse::file)
            .distinct()
            .toList()) {
      if (isScript(script)
          && !Subject.isInstalled(script)
          && Files.isRegularFile(script)
          && subject.ships(script)) {
        pathsWrittenBy(script)
            .forEach(path -> writable.add("/" + path.replaceAll("^(\\.{0,2}/)+|/$", "")));
      }
    }
  }

  boolean includes(Path file) throws IOException {
    if (Subject.isInstalled(file)) {
      return false;
    }
    Path name = subject.root().relativize(file);
    Configuration config = subject.project().config();
    boolean isListed = config.ignore().covers(SlashPaths.relative(config.folder(), file));
    boolean isIgnored = subject.gitIgnores().test(file);
    // A route may be called logs, so a script is never data.
    boolean looksSo =
        NodeWalker.isSettings(name) || (!isScript(file) && NodeWalker.isData(name, file));
    return ((isListed || isIgnored) && looksSo)
        || (isListed && isIgnored && subject.isServer())
        || (!isScript(file) && isWritten(file))
        || NodeWalker.isSecret(file);
  }

  private boolean isWritten(Path file) {
    return Stream.iterate(
            file, path -> path != null && !subject.checkout().startsWith(path), Path::getParent)
        .anyMatch(
            path ->
                written.contains(path)
                    || (!holdsShipped(path)
                        && writable.stream().anyMatch(("/" + subject.nameOf(path))::endsWith)));
  }

  /** A folder of data may ship empty. */
  private boolean holdsShipped(Path folder) {
    File[] children = folder.toFile().listFiles(child -> !Names.PLACEHOLDER.has(child.getName()));
    return children != null && Stream.of(children).map(File::toPath).anyMatch(subject::ships);
  }

  private static Stream<String> pathsWrittenBy(Path script) throws IOException {
    return Script.read(Files.readAllBytes(script), false).paths().stream()
        .filter(path -> path.action().keepsData())
        .map(PathUse::path);
  }

  private static boolean isScript(Path file) {
    return file.toString().matches(".*\\.[cm]?[jt]sx?");
  }
}
