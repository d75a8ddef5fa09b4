package jpkg.internal.release;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentHashMap;
import jpkg.internal.fetch.Platform;
import jpkg.internal.format.BinaryFile;
import jpkg.internal.format.ElfNeeds;
import jpkg.internal.format.ExecutableFormats;
import jpkg.internal.format.container.CompactFile;
import jpkg.internal.inspect.Contents;
import jpkg.internal.inspect.Notices;
import jpkg.internal.inspect.PackagedApp;
import jpkg.internal.inspect.Sbom;
import jpkg.internal.inspect.SystemNeeds;
import jpkg.internal.model.Reporter;
import jpkg.internal.vfs.Content;

/** What a release has made so far, for the files that are made from it. Any thread may use it. */
public final class Shelf {
  static final String NOTICES = "THIRD-PARTY-NOTICES.txt";

  private record Stocked(Path file, Packed notices, JsonObject sbom) {}

  private final Path scratch;
  private final boolean server;
  private final Map<Platform, Stocked> executables = new ConcurrentHashMap<>();
  private final Map<String, byte[]> hashes = new ConcurrentHashMap<>();

  /** The caller removes {@code scratch} with all that is left in it. */
  public Shelf(Path scratch, boolean server) {
    this.server = server;
    this.scratch = scratch;
  }

  /** Takes in a finished executable. Reading it also proves that no hook or signature broke it. */
  public void stock(Platform platform, Path executable, Reporter reporter) throws IOException {
    try (var app = PackagedApp.open(executable)) {
      Packed notices = notices(app, platform, reporter);
      executables.put(platform, new Stocked(executable, notices, Sbom.of(app)));
    }
  }

  static Packed notices(PackagedApp app, Platform platform, Reporter reporter) throws IOException {
    var notices = new Notices(app);
    reporter.report(notices.warnings());
    String lineEnd = platform.os() == Platform.Os.WINDOWS ? "\r\n" : "\n";
    return Packed.text(NOTICES, String.join(lineEnd, notices.lines()) + lineEnd);
  }

  public void putSha256(String fileName, byte[] hash) {
    hashes.put(fileName, hash);
  }

  String sha256(String fileName) {
    return HexFormat.of().formatHex(Objects.requireNonNull(hashes.get(fileName)));
  }

  Content executable(Platform platform) throws IOException {
    return Content.of(stocked(platform).file());
  }

  /** For a package or an image, which is compressed anyway, and where a cache would be a burden. */
  Content plainExecutable(Platform platform) throws IOException {
    return Content.of(plain(platform));
  }

  private synchronized Path plain(Platform platform) throws IOException {
    Path file = stocked(platform).file();
    CompactFile compact = CompactFile.in(BinaryFile.of(file)).orElse(null);
    Path unpacked = scratch.resolve("unpacked " + platform);
    if (compact != null && !Files.exists(unpacked)) {
      compact.unpack(unpacked);
    }
    return compact == null ? file : unpacked;
  }

  Packed notices(Platform platform) {
    return stocked(platform).notices();
  }

  SortedMap<String, byte[]> ownFiles(Platform platform) throws IOException {
    try (var app = PackagedApp.open(stocked(platform).file())) {
      return new Contents(app).ownFiles();
    }
  }

  JsonObject sbom(Platform platform) {
    return stocked(platform).sbom();
  }

  ElfNeeds needs(Platform platform) throws IOException {
    return SystemNeeds.of(plain(platform), platform, scratch);
  }

  boolean isServer() {
    return server;
  }

  /** Whether the executable is a shell script, as a JVM app's is. */
  boolean isScript(Platform platform) throws IOException {
    return ExecutableFormats.headerOf(stocked(platform).file()).isEmpty();
  }

  Path newFolder() throws IOException {
    return Files.createTempDirectory(scratch, "work");
  }

  private Stocked stocked(Platform platform) {
    return Objects.requireNonNull(executables.get(platform));
  }
}
