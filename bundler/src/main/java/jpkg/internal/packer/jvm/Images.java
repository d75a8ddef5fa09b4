package jpkg.internal.packer.jvm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.fetch.CacheEntry;
import jpkg.internal.fetch.CacheFolder;
import jpkg.internal.fetch.Digests;
import jpkg.internal.fetch.FetchListener;
import jpkg.internal.fetch.Jdk;
import jpkg.internal.fetch.Platform;
import jpkg.internal.model.jvm.RuntimeImage;
import jpkg.internal.model.jvm.RuntimeImage.ImageFile;
import jpkg.internal.vfs.Content;
import jpkg.internal.vfs.SlashPaths;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/** Runs jlink, and keeps each image in the cache in the form in which it ships. */
public final class Images {
  /** Raised by any change to how an image is made or stored. */
  private static final int RECIPE = 2;

  private static final String MEMBERS = "members.txt";
  private static final String NOTICES = "notices.txt";
  private static final String OUTSIDE = "outside-libraries.txt";
  private static final long YEAR_2000 = 946_684_800_000L;

  private final CacheFolder cache;
  private final FetchListener listener;

  public Images(CacheFolder cache, FetchListener listener) {
    this.cache = cache;
    this.listener = listener;
  }

  /** The image of these modules of {@code jdk}, made with the jlink of {@code linker}. */
  public RuntimeImage of(Jdk jdk, Jdk linker, SortedSet<String> modules) throws IOException {
    String inputs = RECIPE + " " + jdk.fingerprint() + " " + linker.fingerprint() + " " + modules;
    String key =
        HexFormat.of().formatHex(Digests.startSha256().digest(inputs.getBytes(UTF_8)), 0, 10);
    String name = "java" + jdk.version() + "-" + jdk.platform();
    String archive =
        jdk.platform().os() == Platform.Os.WINDOWS ? RuntimeImage.PLAIN : RuntimeImage.GZIPPED;
    Path files =
        new CacheEntry(cache.runtimes().resolve(name + "-" + key), listener)
            .ensure(
                (into, scratch) -> {
                  listener.started("Linking " + name);
                  try {
                    store(link(jdk, linker, modules, scratch), into, archive);
                  } finally {
                    listener.finished("Linking " + name);
                  }
                });
    List<ImageFile> members =
        Files.readAllLines(files.resolve(MEMBERS)).stream()
            .map(line -> line.split(" ", 2))
            .map(fields -> member(fields[1], Long.parseLong(fields[0])))
            .toList();
    return new RuntimeImage(
        archive,
        Content.of(files.resolve(archive)),
        members,
        Content.of(files.resolve(NOTICES)),
        Files.readAllLines(files.resolve(OUTSIDE)));
  }

  private static Path link(Jdk jdk, Jdk linker, SortedSet<String> modules, Path scratch)
      throws IOException {
    var arguments =
        new ArrayList<>(
            List.of(
                "-J-XX:TieredStopAtLevel=1",
                "-J-XX:+UseSerialGC",
                "-J-Duser.language=en",
                "-J-Duser.country="));
    jdk.jmods().ifPresent(jmods -> arguments.addAll(List.of("--module-path", jmods.toString())));
    // Compressed classes would load more slowly, and gzip would gain less on the whole.
    arguments.addAll(
        List.of(
            "--add-modules",
            String.join(",", modules),
            "--strip-java-debug-attributes",
            "--no-header-files",
            "--no-man-pages",
            "--output",
            "image"));
    Optional<String> complaint = linker.complaintOf("jlink", arguments, scratch);
    if (complaint.isPresent()) {
      throw new Failure(
          Finding.error(
                  DiagnosticId.JLINK_FAILED,
                  "jlink " + linker.version() + " can't link this JDK: " + complaint.get(),
                  "Use unchanged JDKs of one version and vendor, named by JAVA_HOME or --runtime.")
              .at(jdk.home().toString()));
    }
    return scratch.resolve("image");
  }

  private static void store(Path image, Path into, String archive) throws IOException {
    var files = new TreeMap<String, Path>();
    try (Stream<Path> all = Files.walk(image)) {
      all.filter(Files::isRegularFile)
          .forEach(file -> files.put(SlashPaths.relative(image, file), file));
    }
    SortedMap<String, Path> legal = files.subMap("legal/", "legal0");
    Files.writeString(into.resolve(NOTICES), notices(legal), ISO_8859_1);
    legal.clear();
    Files.write(into.resolve(OUTSIDE), OutsideLibraries.of(files.values()));
    Files.write(into.resolve(MEMBERS), archive(files, into.resolve(archive)));
  }

  /** Most modules repeat the same few files. */
  private static String notices(SortedMap<String, Path> legal) throws IOException {
    var namesByText = new LinkedHashMap<String, String>();
    for (Map.Entry<String, Path> file : legal.entrySet()) {
      String text = Files.readString(file.getValue(), ISO_8859_1);
      // Where links can't be made, jlink writes this in their place.
      if (!text.startsWith("Please see ..")) {
        namesByText.putIfAbsent(text, file.getKey());
      }
    }
    var notices = new StringBuilder();
    namesByText.forEach((text, name) -> notices.append("[" + name + "]\n\n" + text + "\n"));
    return notices.toString();
  }

  /** Gives a line for each member: its size and its path. */
  private static List<String> archive(SortedMap<String, Path> files, Path archive)
      throws IOException {
    var lines = new ArrayList<String>();
    try (OutputStream out = Files.newOutputStream(archive);
        var tar =
            new TarArchiveOutputStream(
                new BufferedOutputStream(
                    archive.endsWith(RuntimeImage.GZIPPED)
                        ? new GZIPOutputStream(out, 1 << 16)
                        : out,
                    1 << 16))) {
      for (Map.Entry<String, Path> file : files.entrySet()) {
        ImageFile member = member(file.getKey(), Files.size(file.getValue()));
        var entry = new TarArchiveEntry(member.path());
        entry.setSize(member.size());
        entry.setMode(member.executable() ? 0100755 : 0100644);
        entry.setModTime(YEAR_2000);
        entry.setUserName("");
        tar.putArchiveEntry(entry);
        Files.copy(file.getValue(), tar);
        tar.closeArchiveEntry();
        lines.add(member.size() + " " + member.path());
      }
    }
    return lines;
  }

  /** Programs are known by name, since a Windows host has no modes to read. */
  private static ImageFile member(String path, long size) {
    return new ImageFile(path, size, path.matches("bin/.*|lib/(jspawnhelper|jexec)"));
  }
}
