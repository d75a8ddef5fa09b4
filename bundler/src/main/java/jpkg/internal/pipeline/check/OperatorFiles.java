package jpkg.internal.pipeline.check;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import jpkg.internal.model.node.Configuration;
import jpkg.internal.pipeline.check.FileUse.Access;
import jpkg.internal.vfs.SlashPaths;
import jpkg.internal.walker.node.NodeWalker;

/** Tells, of the files that stayed out, those that belong to whoever runs the app. */
final class OperatorFiles {
  private final Subject subject;

  /** The files that the app wrote, and the folders that it made or wrote into. */
  private final Set<Path> written = new HashSet<>();

  OperatorFiles(Subject subject, List<FileUse> uses) {
    this.subject = subject;
    for (FileUse use : uses) {
      if (use.access() == Access.WRITE) {
        written.add(use.file());
        if (!Files.isDirectory(use.file()) && !subject.ships(use.file().resolveSibling(""))) {
          written.add(use.file().resolveSibling(""));
        }
      }
    }
    written.removeIf(path -> !subject.owns(path) || subject.checkout().startsWith(path));
  }

  boolean includes(Path file) throws IOException {
    if (Subject.isInstalled(file)) {
      return false;
    }
    Path name = subject.root().relativize(file);
    Configuration config = subject.project().config();
    // A route may be called logs, so a script is never data.
    boolean isScript = name.toString().matches(".*\\.[cm]?[jt]sx?");
    return (!isScript && (NodeWalker.isData(name) || isWritten(file)))
        || NodeWalker.isSettings(name)
        || (subject.isServer()
            && config.ignore().covers(SlashPaths.relative(config.folder(), file)))
        || NodeWalker.isSecret(file);
  }

  private boolean isWritten(Path file) {
    return Stream.iterate(file, Objects::nonNull, Path::getParent).anyMatch(written::contains);
  }
}
