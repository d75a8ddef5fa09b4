package jpkg.internal.walker.node.graph;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.node.Patch;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.scan.PrivateKeys;
import jpkg.internal.scan.Reference;
import jpkg.internal.scan.Reference.Kind;
import jpkg.internal.scan.Scanner;
import jpkg.internal.walker.node.common.Background;
import jpkg.internal.walker.node.common.FileKinds;
import jpkg.internal.walker.node.common.Lead;
import jpkg.internal.walker.node.common.SourceTree;
import org.jspecify.annotations.Nullable;

/** The contents of files, patched, and what the scripts among them name. */
final class Sources {
  static final int MAX_SCANNED_MEBIBYTES = 48;

  private final Background background;
  private final SourceTree tree;
  private final Map<DiskEntry, byte[]> patched = new HashMap<>();
  private final Map<DiskEntry, FutureTask<List<Reference>>> scans = new HashMap<>();

  Sources(Background background, SourceTree tree) {
    this.background = background;
    this.tree = tree;
  }

  static boolean isTooLarge(DiskEntry script) {
    return script.size() > (long) MAX_SCANNED_MEBIBYTES << 20;
  }

  /** Applies the patches, and warns of those that the user wrote and that don't fit. */
  List<Lead> patch(Lead.Patches patches) {
    var leads = new ArrayList<Lead>();
    patches
        .rules()
        .patches()
        .forEach(
            (path, steps) -> {
              DiskEntry file = patches.folder().find(path);
              String cause = null;
              if (file == null || !file.isFile()) {
                cause = "\"patches\" names " + path + ", which doesn't exist";
              } else if (patches.byUser() || patches.folder().contains(file)) {
                // A dependency has no say over the files of others.
                Patch unfit = patch(file, steps);
                cause =
                    unfit == null
                        ? null
                        : "a patch for "
                            + path
                            + " finds no "
                            + unfit.from().lines().findFirst().orElse("");
              }
              if (patches.byUser() && cause != null) {
                var warning =
                    Finding.warning(
                        DiagnosticId.UNMATCHED_PATCH, cause, "Update the patch, or remove it.");
                leads.add(new Lead.Report(warning.at(patches.rules().file())));
              }
            });
    return leads;
  }

  /** Applies the steps, and gives the first that found nothing to replace. */
  private @Nullable Patch patch(DiskEntry file, List<Patch> steps) {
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

  Map<DiskEntry, byte[]> patched() {
    return Map.copyOf(patched);
  }

  void scanSoon(DiskEntry script) {
    background.offer(scanOf(script));
  }

  private FutureTask<List<Reference>> scanOf(DiskEntry script) {
    byte[] changed = patched.get(script);
    boolean typescript = FileKinds.extension(script.name()).contains("ts");
    boolean own = tree.isOwn(script);
    return scans.computeIfAbsent(
        script, unused -> new FutureTask<>(() -> scan(read(script, changed), typescript, own)));
  }

  private static List<Reference> scan(byte[] source, boolean typescript, boolean own) {
    List<Reference> references = Scanner.scan(source, typescript);
    String text = own ? new String(source, ISO_8859_1) : "";
    int key = PrivateKeys.indexIn(text);
    if (key >= 0) {
      references = new ArrayList<>(references);
      references.add(
          new Reference(
              Kind.PRIVATE_KEY, "", (int) text.substring(0, key + 1).lines().count(), false));
    }
    return references;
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
      throw new Failure(tree.unreadable(file));
    }
  }
}
