package jpkg.internal.model;

import java.util.List;
import jpkg.internal.model.Flag.Shape;

/** The flags that mean something for every kind of app. A kind adds its own. */
public final class Flags {
  public static final Flag TARGETS =
      Flag.of(
          "-t --targets",
          Shape.LIST,
          "TARGET",
          "[node<version>-]<linux|alpine|macos|win>[-<x64|arm64>], or host."
              + " Default: linux,macos,win, or host with --output.");
  public static final Flag OUTPUT =
      Flag.of(
          "-o --output",
          Shape.PATH,
          "FILE",
          "The executable to write. Several targets add the parts in which they differ.");
  public static final Flag OUT_PATH =
      Flag.of("--out-path", Shape.PATH, "DIR", "The folder to write to. Default: the current one.");
  public static final Flag OPTIONS =
      Flag.of(
          "--options",
          Shape.LIST,
          "OPTION",
          "Flags of the runtime to bake in, such as expose-gc,max-old-space-size=4096.");
  public static final Flag COMPRESS =
      Flag.choice(
          "-C --compress",
          List.of("zstd", "gzip", "none"),
          "Compress each file: a smaller executable that starts a little later.");
  public static final Flag ICON =
      Flag.of("--icon", Shape.PATH, "FILE", "The icon of Windows executables.");
  public static final Flag ARCHIVE =
      Flag.toggle("--archive", "Also write a .tar.gz or .zip for each target, and SHA256SUMS.");
  public static final Flag RUNTIME =
      Flag.of(
          "--runtime",
          Shape.PATHS,
          "FILE",
          "A runtime to use for the target that it serves. May be repeated.");
  public static final Flag RUNTIME_SOURCE =
      Flag.choice(
          "--runtime-source",
          List.of("official", "npm"),
          "Where Node comes from. Default: JPKG_RUNTIME_SOURCE, else official.");
  public static final Flag OFFLINE = Flag.toggle("--offline", "Download nothing.");
  public static final Flag DRY_RUN =
      Flag.toggle("--dry-run", "Say what would be done; download and write nothing.");
  public static final Flag DEBUG =
      Flag.toggle("-d --debug", "Say why each file ships, and let the executable list its files.");

  /** Not typed by anyone: pkg's command line sets it. */
  public static final Flag PKG_STYLE = Flag.toggle("pkg", "Follow pkg's conventions.");

  public static final List<Flag> ALL =
      List.of(
          TARGETS,
          OUTPUT,
          OUT_PATH,
          OPTIONS,
          COMPRESS,
          ICON,
          ARCHIVE,
          RUNTIME,
          RUNTIME_SOURCE,
          OFFLINE,
          DRY_RUN,
          DEBUG);

  private Flags() {}
}
