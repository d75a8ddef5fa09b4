package jpkg.internal.pipeline.check;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jpkg.internal.pipeline.check.FileUse.Access;

/** What trace.cjs has logged of one run. */
final class Trace {
  /** What it logs beside the use of files. */
  enum Kind {
    /** A program that the app started. */
    PROGRAM,
    /** The id of such a process. */
    CHILD,
    /** The URL at which a server listens. */
    ORIGIN,
    /** A path that a server was asked for. */
    GET,
    /** The script that a process ran. */
    ENTRY
  }

  private record Line(String kind, String text, boolean relative) {}

  private static final Gson GSON = new Gson();

  private final Scratch scratch;
  private final GrowingFile log;
  private final ByteArrayOutputStream unfinished = new ByteArrayOutputStream();
  private final Map<String, Set<Line>> lines = new HashMap<>();

  /** Starts an empty log. */
  Trace(Scratch scratch) throws IOException {
    this.scratch = scratch;
    log = new GrowingFile(scratch.folder().resolve("trace.jsonl"));
  }

  /** Adds what traces a run to its variables, which, unlike flags, reach a shell's children. */
  static void install(Subject subject, Scratch scratch, Map<String, String> variables)
      throws IOException {
    Path root = subject.root();
    variables.put(
        "JPKG_CHECK",
        GSON.toJson(Map.of("checkout", root.toString(), "copy", scratch.copyOf(root).toString())));
    String preload =
        "--require \""
            + scratch.install("trace.cjs").toString().replaceAll("[\\\\\"]", "\\\\$0")
            + "\"";
    variables.merge("NODE_OPTIONS", preload, (given, ours) -> ours + " " + given);
  }

  /** Reads what has been logged since the last call. */
  void update() {
    log.copyNewBytesTo(unfinished);
    byte[] bytes = unfinished.toByteArray();
    int start = 0;
    for (int end = 0; end < bytes.length; end++) {
      if (bytes[end] == '\n') {
        add(new String(bytes, start, end - start, StandardCharsets.UTF_8));
        start = end + 1;
      }
    }
    unfinished.reset();
    unfinished.write(bytes, start, bytes.length - start);
  }

  private void add(String json) {
    try {
      Line line = GSON.fromJson(json, Line.class);
      lines.computeIfAbsent(line.kind(), kind -> new LinkedHashSet<>()).add(line);
    } catch (JsonParseException cutShort) {
      // A kill or a full disk has cost this line.
    }
  }

  /** In the order in which they were first logged. */
  List<String> all(Kind kind) {
    return lines.getOrDefault(kind.name(), Set.of()).stream().map(Line::text).toList();
  }

  /** Those of the copied files, and of paths among them. */
  List<FileUse> uses(Subject subject) {
    var uses = new ArrayList<FileUse>();
    for (Access access : Access.values()) {
      for (Line line : lines.getOrDefault(access.name(), Set.of())) {
        try {
          scratch
              .originalOf(Path.of(line.text()).normalize())
              .ifPresent(
                  file -> uses.add(new FileUse(access, subject.sourceOf(file), line.relative())));
        } catch (InvalidPathException noPath) {
          // A child's argument may be any text.
        }
      }
    }
    return uses;
  }
}
