package jpkg.internal.inspect;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.zip.GZIPInputStream;
import jpkg.internal.fetch.Platform;
import jpkg.internal.format.BinaryFile;
import jpkg.internal.format.ElfNeeds;
import jpkg.internal.format.ExecutableFormats;
import jpkg.internal.model.jvm.RuntimeImage;
import jpkg.internal.vfs.BackpackEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/** Finds what a Linux executable asks of the system: its runtime does, and so do packed files. */
public final class SystemNeeds {
  private final Platform platform;
  private final Path copy;
  private final ElfNeeds needs = new ElfNeeds(new TreeSet<>(), new TreeSet<>());
  private final Set<String> packed = new HashSet<>();

  private SystemNeeds(Platform platform, Path copy) {
    this.platform = platform;
    this.copy = copy;
  }

  /** Packed binaries are read one at a time through a file in {@code scratch}. */
  public static ElfNeeds of(Path executable, Platform platform, Path scratch) throws IOException {
    var search = new SystemNeeds(platform, Files.createTempFile(scratch, "binary", ""));
    search.add(executable);
    try (var app = PackagedApp.open(executable)) {
      for (var item : app.items()) {
        search.visit(app, item);
      }
    }
    search.needs.libraries().removeAll(search.packed);
    return search.needs;
  }

  private void visit(PackagedApp app, PackagedApp.Item item) throws IOException {
    packed.add(fileName(item.path()));
    if (item.entry().kind() != BackpackEntry.Kind.FILE) {
      return;
    }
    if (item.path().equals(RuntimeImage.GZIPPED)) {
      try (var tar = new TarArchiveInputStream(new GZIPInputStream(app.read(item)))) {
        for (var entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
          packed.add(fileName(entry.getName()));
          if (mayBeBinary(entry.getName(), (entry.getMode() & 0100) != 0)) {
            add(tar);
          }
        }
      }
    } else if (mayBeBinary(item.path(), item.entry().executable())) {
      try (var in = app.read(item)) {
        add(in);
      }
    }
  }

  private void add(InputStream binary) throws IOException {
    Files.copy(binary, copy, StandardCopyOption.REPLACE_EXISTING);
    add(copy);
  }

  private void add(Path binary) throws IOException {
    if (ExecutableFormats.headerOf(binary)
        .filter(it -> it.platforms().contains(platform))
        .isPresent()) {
      ElfNeeds own = ElfNeeds.of(BinaryFile.of(binary));
      needs.libraries().addAll(own.libraries());
      needs.versions().addAll(own.versions());
    }
  }

  private static boolean mayBeBinary(String path, boolean executable) {
    return executable || path.endsWith(".node") || fileName(path).matches(".*\\.so(\\.\\d+)*");
  }

  private static String fileName(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }
}
