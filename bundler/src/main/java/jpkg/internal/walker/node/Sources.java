package jpkg.internal.walker.node;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.model.node.Patch;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.scan.Reference;
import jpkg.internal.scan.Scanner;
import org.jspecify.annotations.Nullable;

/** The contents of files, patched, and what the scripts among them name. */
final class Sources {
  static final int MAX_SCANNED_MEBIBYTES = 48;

  private final Background background;
  private final Findings findings;
  private final Map<DiskEntry, byte[]> patched = new HashMap<>();
  private final Map<DiskEntry, FutureTask<List<Reference>>> scans = new HashMap<>();

  Sources(Background background, Findings findings) {
    this.background = background;
    this.findings = findings;
  }

  static String extension(String name) {
    return name.lastIndexOf('.') > 0 ? name.substring(name.lastIndexOf('.') + 1) : "";
  }

  /** Whether Node runs such a file as it is. */
  static boolean isScript(String name) {
    return switch (extension(name)) {
      case "js", "cjs", "mjs" -> true;
      case "ts", "cts", "mts" -> !name.regionMatches(name.lastIndexOf('.') - 2, ".d", 0, 2);
      default -> false;
    };
  }

  /** Whether a loader that the app brings may run it. */
  static boolean isJsx(String name) {
    return name.endsWith(".jsx") || name.endsWith(".tsx");
  }

  /**
   * As {@link #isScript(String)}, and by its first line if it has no extension.
   *
   * @param loaded whether code loads it, so that it needs no {@code #!} line
   */
  static boolean isScript(DiskEntry file, boolean loaded) {
    if (!extension(file.name()).isEmpty()) {
      return isScript(file.name());
    }
    String head = new String(file.head(128), ISO_8859_1);
    return head.startsWith("#!")
        ? head.lines().findFirst().orElse("").contains("node")
        : loaded && head.indexOf('\0') < 0;
  }

  static boolean isTooLarge(DiskEntry script) {
    return script.size() > (long) MAX_SCANNED_MEBIBYTES << 20;
  }

  /** Applies the steps, and gives the first that found nothing to replace. */
  @Nullable Patch patch(DiskEntry file, List<Patch> steps) {
    Patch unfit = null;
    String text = new String(read(file, patched.get(file)), UTF_8);
    for (Patch step : steps) {
      unfit = unfit == null && !step.fits(text) ? step : unfit;
      text = step.apply(text);
    }
    patched.put(file, text.getBytes(UTF_8));
    scans.remove(file);
    return unfit;
  }

  byte @Nullable [] patched(DiskEntry file) {
    return patched.get(file);
  }

  void scanSoon(DiskEntry script) {
    background.offer(scanOf(script));
  }

  private FutureTask<List<Reference>> scanOf(DiskEntry script) {
    byte[] changed = patched.get(script);
    boolean typescript = extension(script.name()).contains("ts");
    return scans.computeIfAbsent(
        script, unused -> new FutureTask<>(() -> Scanner.scan(read(script, changed), typescript)));
  }

  List<Reference> references(DiskEntry script) {
    FutureTask<List<Reference>> scan = scanOf(script);
    scan.run();
    try {
      return scan.get();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }

  private byte[] read(DiskEntry file, byte @Nullable [] changed) {
    try {
      return changed != null ? changed : Files.readAllBytes(file.path());
    } catch (IOException e) {
      throw new Failure(findings.unreadable(file));
    }
  }
}
