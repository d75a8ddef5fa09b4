package jpkg.internal.pipeline;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.util.List;
import java.util.concurrent.Semaphore;
import jpkg.internal.fetch.Digests;
import jpkg.internal.model.Reporter;
import jpkg.internal.release.Artifact;
import jpkg.internal.release.Shelf;

/** Stages the files that are made from executables: a release's, or those of {@code --archive}. */
record ArtifactWriter(Path folder, Shelf shelf, Staging staging, Reporter reporter) {
  void write(List<Artifact> artifacts) throws IOException {
    List<Artifact> ofOnePlatform = artifacts.stream().filter(it -> it.platform() != null).toList();
    // More at once would only take memory: 100 MB for each xz.
    var cores = new Semaphore(Runtime.getRuntime().availableProcessors());
    try (var tasks = new Tasks(ofOnePlatform.size(), reporter)) {
      tasks.run(
          i -> {
            cores.acquire();
            try {
              write(ofOnePlatform.get(i));
              return i;
            } finally {
              cores.release();
            }
          });
    }
    for (Artifact artifact : artifacts) {
      if (artifact.platform() == null) {
        write(artifact);
      }
    }
  }

  private void write(Artifact artifact) throws IOException {
    var hash = Digests.startSha256();
    staging.write(
        folder.resolve(artifact.name()),
        artifact.isProgram(),
        out ->
            artifact
                .maker()
                .write(shelf, new DigestOutputStream(Channels.newOutputStream(out), hash)));
    shelf.putSha256(artifact.name(), hash.digest());
  }
}
