package jpkg.internal.walker.node.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.model.node.Patch;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.scan.Script;
import org.jspecify.annotations.Nullable;

/** The contents of files, patched, and the one reading of each script among them. */
public final class Sources {
  public static final int MAX_SCRIPT_MEBIBYTES = 48;

  private final Background background;
  private final SourceTree tree;
  private final Map<DiskEntry, byte[]> patched = new HashMap<>();
  private final Map<DiskEntry, FutureTask<Script>> readings = new HashMap<>();
  private final Map<DiskEntry, Script> own = new LinkedHashMap<>();

  Sources(Background background, SourceTree tree) {
    this.background = background;
    this.tree = tree;
  }

  public static boolean isTooLarge(DiskEntry script) {
    return script.size() > (long) MAX_SCRIPT_MEBIBYTES << 20;
  }

  /** Applies the steps, and gives the first that found nothing to replace. */
  public @Nullable Patch patch(DiskEntry file, List<Patch> steps) {
    Patch unfit = null;
    String text = new String(bytes(file, patched.get(file)), UTF_8);
    for (Patch step : steps) {
      unfit = unfit == null && !step.fits(text) ? step : unfit;
      text = step.apply(text);
    }
    patched.put(file, text.getBytes(UTF_8));
    readings.remove(file);
    return unfit;
  }

  /** A file's contents, if patches have changed them. */
  public byte @Nullable [] patched(DiskEntry file) {
    return patched.get(file);
  }

  void readSoon(DiskEntry script) {
    if (!isTooLarge(script)) {
      background.offer(readingOf(script));
    }
  }

  public Script read(DiskEntry script) {
    Script read = Background.await(readingOf(script));
    if (tree.isOwn(script)) {
      own.put(script, read);
    }
    return read;
  }

  /** The own scripts that have been read, in that order. */
  public Map<DiskEntry, Script> own() {
    return own;
  }

  private FutureTask<Script> readingOf(DiskEntry script) {
    byte[] changed = patched.get(script);
    boolean typescript = FileKinds.isTypeScript(script.name());
    boolean isOwn = tree.isOwn(script);
    return readings.computeIfAbsent(
        script,
        unused ->
            new FutureTask<>(
                () -> {
                  byte[] source = bytes(script, changed);
                  return isOwn ? Script.read(source, typescript) : Script.skim(source, typescript);
                }));
  }

  private byte[] bytes(DiskEntry file, byte @Nullable [] changed) {
    try {
      return changed != null ? changed : Files.readAllBytes(file.path());
    } catch (IOException e) {
      throw new Failure(tree.unreadable(file));
    }
  }
}
