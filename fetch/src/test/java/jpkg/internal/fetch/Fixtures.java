package jpkg.internal.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.function.Executable;

final class Fixtures {
  private Fixtures() {}

  /** Keeps the ids of warnings, and the last progress and note. */
  static final class Recorder implements FetchListener {
    final List<String> warnings = new CopyOnWriteArrayList<>();
    volatile String progress = "";
    volatile String note = "";

    @Override
    public void warning(DiagnosticId id, String cause, String fix) {
      warnings.add(id.toString());
    }

    @Override
    public void restate(Finding note) {
      this.note = note.id() + ": " + note.cause();
    }

    @Override
    public void progress(String what, long done, long total) {
      progress = what + " " + done + "/" + total;
    }
  }

  /** An environment whose caches are in the folder, and whose only servers are the two named. */
  static Map<String, String> environment(Path folder, String mirror, String registry) {
    Map<String, String> environment = new HashMap<>();
    environment.put("PATH", System.getenv("PATH"));
    environment.put("JPKG_CACHE", folder.resolve("my caché").toString());
    environment.put("npm_config_userconfig", folder.resolve("no-npmrc").toString());
    environment.put("JPKG_NODE_MIRROR", mirror);
    environment.put("npm_config_registry", registry);
    environment.put("NPM_CONFIG_REGISTRY", registry);
    environment.put("npm_config_cache", folder.resolve("npm").toString());
    environment.put("npm_config_noproxy", "127.0.0.1");
    environment.put("npm_config_fetch_retries", "0");
    return environment;
  }

  static Target target(String spec) {
    return request(spec).get(0).target();
  }

  static List<RequestedTarget> request(String specs) {
    return new Targets(Targets.Spelling.JPKG, () -> NodeReleases.pinned(24)).parse(List.of(specs));
  }

  static Failure assertFails(String id, Executable step) {
    Failure failure = assertThrows(Failure.class, step);
    assertEquals(id, failure.error().id().toString(), failure.getMessage());
    return failure;
  }

  /** Takes names and contents in turn. Contents that start with "#!" are executable. */
  static byte[] tarGz(String... members) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var tar = new TarArchiveOutputStream(new GZIPOutputStream(bytes))) {
      tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
      for (int i = 0; i < members.length; i += 2) {
        byte[] content = members[i + 1].getBytes(UTF_8);
        var entry = new TarArchiveEntry(members[i]);
        entry.setSize(content.length);
        entry.setModTime(1_000_000_000_000L);
        entry.setMode(members[i + 1].startsWith("#!") ? 0755 : 0644);
        tar.putArchiveEntry(entry);
        tar.write(content);
        tar.closeArchiveEntry();
      }
    }
    return bytes.toByteArray();
  }

  static byte[] zip(String... members) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var zip = new ZipOutputStream(bytes)) {
      for (int i = 0; i < members.length; i += 2) {
        zip.putNextEntry(new ZipEntry(members[i]));
        zip.write(members[i + 1].getBytes(UTF_8));
      }
    }
    return bytes.toByteArray();
  }

  static byte[] nodeArchive(String binary) throws IOException {
    return tarGz("node/bin/node", binary, "node/LICENSE", "terms\n", "node/README.md", "unused");
  }
}
