package jpkg.internal.pipeline;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.util.List;
import java.util.concurrent.Semaphore;
import jpkg.internal.fetch.Digests;
import jpkg.internal.model.ProgressListener;
import jpkg.internal.model.Reporter;
import jpkg.internal.release.Artifact;
import jpkg.internal.release.Shelf;
import org.apache.commons.io.output.ProxyOutputStream;

/** Stages the files that are made from executables: a release's, or those of {@code --archive}. */
record ArtifactWriter(
    Path folder, Shelf shelf, Staging staging, Reporter reporter, ProgressListener progress) {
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
    String step = "Writing " + artifact.name();
    progress.onProgress(step, 0, -1);
    staging.write(
        folder.resolve(artifact.name()),
        artifact.isProgram(),
        out ->
            artifact
                .maker()
                .write(
                    shelf,
                    reporting(step, new DigestOutputStream(Channels.newOutputStream(out), hash))));
    progress.onProgress(step, 0, 0);
    shelf.putSha256(artifact.name(), hash.digest());
  }

  private OutputStream reporting(String step, OutputStream out) {
    return new ProxyOutputStream(out) {
      private long written;

      @Override
      protected void afterWrite(int count) {
        written += count;
        progress.onProgress(step, written, -1);
      }
    };
  }
}
