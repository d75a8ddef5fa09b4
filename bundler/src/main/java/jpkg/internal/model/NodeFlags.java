package jpkg.internal.model;

import java.util.List;
import jpkg.internal.model.Flag.Shape;

/** The flags that only Node apps have. */
public final class NodeFlags {
  public static final Flag CONFIG =
      Flag.of(
          "-c --config", Shape.PATH, "FILE", "A config file to read in place of the pkg field.");
  public static final Flag NO_BYTECODE =
      Flag.toggle("--no-bytecode", "Ship no code cache, so that every host builds the same bytes.");
  public static final Flag SOURCELESS =
      Flag.toggle("--sourceless", "Ship the app's own code as bytecode alone.");
  public static final Flag PRUNE =
      Flag.toggle("--prune", "Drop types, source maps, docs and tests from dependencies.");
  public static final Flag UNPACK =
      Flag.of(
          "--unpack",
          Shape.TEXTS,
          "GLOB",
          "Put only these files on disk for native code. May be repeated.");

  public static final List<Flag> ALL = List.of(CONFIG, NO_BYTECODE, SOURCELESS, PRUNE, UNPACK);

  // The rest stand only on pkg's command line and in its config.
  public static final Flag BUILD =
      Flag.toggle("-b --build", "Compile Node from source, and do not download it.");
  public static final Flag PUBLIC =
      Flag.toggle("--public", "The app's source may ship, so do not warn that it does.");
  public static final Flag PUBLIC_PACKAGES =
      Flag.of("--public-packages", Shape.LIST, "NAME", "Not needed: packages ship as source.");
  public static final Flag FALLBACK_TO_SOURCE =
      Flag.toggle("--fallback-to-source", "Not needed: source ships beside the bytecode.");
  public static final Flag NO_NATIVE_BUILD =
      Flag.toggle("--no-native-build", "Not needed: jpkg runs no install script.");
  public static final Flag NO_DICT =
      Flag.of("--no-dict", Shape.LIST, "NAME", "Not needed: jpkg has no built-in dictionary.");
  public static final Flag NO_SIGNATURE =
      Flag.toggle("--no-signature", "Not honoured: macOS executables are always signed ad hoc.");
  public static final Flag SEA =
      Flag.toggle("--sea", "Not needed: jpkg always builds on stock Node.");

  private NodeFlags() {}
}
