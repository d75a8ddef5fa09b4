package jpkg.internal.packer.node;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jpkg.internal.fetch.Digests;
import jpkg.internal.fetch.NodeRuntime;
import jpkg.internal.format.ScanCache;
import jpkg.internal.vfs.Content;
import org.jspecify.annotations.Nullable;

/** Makes V8 code caches with the target's own Node, by the bootstrap's build/compile.js. */
final class Compiler {
  /** A cache depends on what was compiled before it, so the split can't depend on the machine. */
  private static final long BYTES_FOR_ONE_MORE_PROCESS = 1 << 20;

  private static final int MOST_PROCESSES = 4;

  /** Baked flags with these in their names run code, wait or write files, and don't change V8's. */
  private static final List<String> NOT_FOR_COMPILING =
      List.of(
          "v8-options",
          "--require=",
          "--import",
          "loader=",
          "--inspect",
          "--env-file",
          "config-file",
          "--watch",
          "--test",
          "--permission",
          "--allow-fs",
          "--allow-child",
          "--allow-worker",
          "--allow-net",
          "--allow-addons",
          "--allow-wasi",
          "--cpu-prof",
          "--heap-prof",
          "--openssl-config",
          "--icu-data-dir",
          "--localstorage-file",
          "--redirect-warnings",
          "--eval",
          "--print=",
          "--run");

  /**
   * One text to compile.
   *
   * @param name unique, and the same on every machine
   * @param format a {@code SourceModule.ModuleType}, or BOOTSTRAP
   */
  record Job(String name, String format, boolean sourceless, Content source) {}

  /** A code cache, and under {@code --sourceless} the text that ships in place of the source. */
  record Compiled(boolean esm, ByteBuffer cache, @Nullable String blank) {}

  /** By job name: the caches, and for the others why there is none. */
  record Results(Map<String, Compiled> compiled, Map<String, String> problems) {}

  private final NodeRuntime runtime;
  private final ScanCache kept;
  private final List<String> flags;
  private final @Nullable CompilerProcess early;

  /** {@code early} was started on a guess of the flags, and serves if that was right. */
  Compiler(NodeRuntime runtime, List<String> execArgv, @Nullable CompilerProcess early) {
    this.runtime = runtime;
    this.early = early;
    kept = new ScanCache(runtime.workFolder());
    this.flags =
        execArgv.stream()
            .filter(flag -> NOT_FOR_COMPILING.stream().noneMatch(flag.replace('_', '-')::contains))
            .toList();
  }

  /**
   * The {@code recurring} jobs are the bootstrap's, and the same in every build, so their results
   * are kept.
   */
  Results compile(List<Job> jobs, List<Job> recurring) throws IOException {
    String entry = "bootstrap-2-" + Digests.key(flags.toString());
    byte[] stamp = Bootstrap.digest();
    byte[] stored = recurring.isEmpty() ? stamp : kept.read(entry);
    boolean isKept =
        stored.length >= stamp.length
            && Arrays.equals(stored, 0, stamp.length, stamp, 0, stamp.length);
    List<List<Job>> shares = share(jobs);
    if (!isKept) {
      shares.add(recurring);
    }
    var processes = new ArrayList<CompilerProcess>();
    try {
      for (List<Job> share : shares) {
        CompilerProcess process =
            processes.isEmpty() && early != null && early.hasFlags(flags)
                ? early
                : new CompilerProcess(runtime, flags);
        processes.add(process);
        write(share, process.jobsFile());
        process.begin();
      }
      var results = new Results(new HashMap<>(), new HashMap<>());
      for (int i = 0; i < shares.size(); i++) {
        byte[] records = processes.get(i).await();
        read(ByteBuffer.wrap(records), shares.get(i), results);
        if (shares.get(i) == recurring) {
          kept.write(
              entry,
              ByteBuffer.allocate(stamp.length + records.length).put(stamp).put(records).array());
        }
      }
      if (isKept) {
        read(ByteBuffer.wrap(stored).position(stamp.length), recurring, results);
      }
      return results;
    } finally {
      processes.forEach(CompilerProcess::close);
    }
  }

  /** Gives each job, largest first, to the process that has the least so far. */
  private static List<List<Job>> share(List<Job> jobs) {
    long total = jobs.stream().mapToLong(job -> job.source().size()).sum();
    long largest = jobs.stream().mapToLong(job -> job.source().size()).max().orElse(0);
    // None finishes before the one that has the largest job.
    long useful = 1 + (total - largest / 2) / Math.max(largest, BYTES_FOR_ONE_MORE_PROCESS);
    var loads = new long[(int) Math.min(MOST_PROCESSES, useful)];
    var shares = new ArrayList<List<Job>>();
    while (shares.size() < loads.length) {
      shares.add(new ArrayList<>());
    }
    var sorted = new ArrayList<>(jobs);
    sorted.sort(
        Comparator.comparingLong((Job job) -> -job.source().size()).thenComparing(Job::name));
    for (Job job : sorted) {
      int least = 0;
      for (int i = 1; i < loads.length; i++) {
        least = loads[i] < loads[least] ? i : least;
      }
      loads[least] += job.source().size() + 1;
      shares.get(least).add(job);
    }
    return shares;
  }

  private static void write(List<Job> jobs, Path file) throws IOException {
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file), 1 << 16)) {
      for (Job job : jobs) {
        var header = new JsonObject();
        header.addProperty("name", job.name());
        header.addProperty("format", job.format());
        header.addProperty("sourceless", job.sourceless());
        byte[] json = header.toString().getBytes(UTF_8);
        byte[] source = job.source().readAll();
        ByteBuffer lengths = ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN);
        out.write(lengths.putInt(json.length).putInt(source.length).array());
        out.write(json);
        out.write(source);
      }
    }
  }

  private static void read(ByteBuffer records, List<Job> jobs, Results results) {
    records.order(ByteOrder.LITTLE_ENDIAN);
    for (Job job : jobs) {
      var json = new byte[records.getInt()];
      int length = records.getInt();
      ByteBuffer cache = records.get(json).slice(records.position(), length);
      records.position(records.position() + length);
      JsonObject header = JsonParser.parseString(new String(json, UTF_8)).getAsJsonObject();
      if (header.has("problem")) {
        results.problems().put(job.name(), header.get("problem").getAsString());
      } else {
        boolean esm = header.get("format").getAsString().equals("MODULE");
        String blank = header.has("blank") ? header.get("blank").getAsString() : null;
        results.compiled().put(job.name(), new Compiled(esm, cache, blank));
      }
    }
  }
}
