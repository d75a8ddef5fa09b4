package jpkg.internal.format.container;

import java.io.IOException;
import java.util.List;
import jpkg.internal.fetch.Platform;
import org.apache.commons.io.IOUtils;

/** The programs that compact executables start as. stub/build makes them. */
public final class Stubs {
  /** A library that is linked into a stub. {@code license} is an SPDX expression. */
  public record Library(String name, String license) {
    public byte[] licenseText() throws IOException {
      return read(name + ".txt");
    }
  }

  private static final Library ZSTD = new Library("zstd", "BSD-3-Clause");

  private Stubs() {}

  public static byte[] of(Platform platform) throws IOException {
    Platform.Os os = platform.os() == Platform.Os.ALPINE ? Platform.Os.LINUX : platform.os();
    return read(new Platform(os, platform.arch()).toString());
  }

  /** {@code format} is the name of an executable format. */
  public static List<Library> librariesIn(String format) {
    return switch (format) {
      case "ELF" -> List.of(new Library("musl", "MIT"), ZSTD);
      case "PE" -> List.of(new Library("mingw-w64", "ZPL-2.1"), ZSTD);
      default -> List.of(ZSTD);
    };
  }

  private static byte[] read(String name) throws IOException {
    return IOUtils.toByteArray(Stubs.class.getResource("stubs/" + name));
  }
}
