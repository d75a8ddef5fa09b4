package jpkg.internal.pipeline;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.util.ArrayList;
import java.util.List;
import jpkg.internal.fetch.Digests;
import jpkg.internal.inspect.Notices;
import jpkg.internal.inspect.PackagedApp;
import jpkg.internal.model.Archiving;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.BuildTarget;
import jpkg.internal.model.Options;
import jpkg.internal.model.Reporter;
import jpkg.internal.release.Archive;
import jpkg.internal.release.Checksums;
import jpkg.internal.vfs.Content;

/** The stage behind {@code --archive}: an archive for each executable, and their checksums. */
final class ReleaseFiles {
  private final List<Archive> archives = new ArrayList<>();
  private final Path checksums;

  /** Without the flag it writes nothing, and a release makes archives of its own. */
  ReleaseFiles(BuildRequest request, List<BuildTarget> targets, List<Path> executables) {
    boolean wanted =
        request.get(Options.ARCHIVE, Archiving.NONE) != Archiving.NONE && !request.forRelease();
    boolean xz = request.get(Options.ARCHIVE, Archiving.NONE) == Archiving.XZ;
    for (int i = 0; wanted && i < targets.size(); i++) {
      archives.add(new Archive(executables.get(i), targets.get(i).platform(), xz));
    }
    checksums = executables.get(0).resolveSibling(Checksums.FILE_NAME);
  }

  List<Path> paths() {
    var paths = new ArrayList<>(archives.stream().map(Archive::path).toList());
    if (!archives.isEmpty()) {
      paths.add(checksums);
    }
    return paths;
  }

  void write(Tasks tasks, Staging staging, Reporter reporter) throws IOException {
    if (archives.isEmpty()) {
      return;
    }
    var hashes = tasks.run(i -> write(archives.get(i), staging, reporter));
    var list = new Checksums(checksums);
    for (int i = 0; i < archives.size(); i++) {
      list.put(archives.get(i).path(), hashes.get(i));
    }
    staging.write(checksums, false, Content.of(list.toBytes())::writeTo);
  }

  /** The notices come from the finished executable, which also proves that no hook broke it. */
  private static byte[] write(Archive archive, Staging staging, Reporter reporter)
      throws IOException {
    var executable = staging.locate(archive.executable());
    var hash = Digests.startSha256();
    try (var app = PackagedApp.open(executable)) {
      var notices = new Notices(app);
      reporter.report(notices.warnings());
      staging.write(
          archive.path(),
          false,
          file ->
              archive.write(
                  Content.of(executable),
                  notices.lines(),
                  new DigestOutputStream(Channels.newOutputStream(file), hash)));
    }
    return hash.digest();
  }
}
