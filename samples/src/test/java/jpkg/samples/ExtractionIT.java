package jpkg.samples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import jpkg.samples.harness.Case;
import jpkg.samples.harness.Command;
import jpkg.samples.harness.Jpkg;
import jpkg.samples.harness.Observation;
import jpkg.samples.harness.Sandbox;
import jpkg.samples.harness.StockNode;
import jpkg.samples.harness.Trees;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** sharp, whose addon links a library from a sibling package, on machines that mistreat it. */
class ExtractionIT {
  private static final int RACERS = 12;

  private static Case sharp;
  private static Path executable;
  private static Observation plain;

  @TempDir Path scratch;
  private Sandbox sandbox;
  private Path data;

  @BeforeAll
  static void build(@TempDir Path folder) throws IOException {
    sharp = Case.app("sharp", folder.resolve("sharp"));
    Sandbox machine = Sandbox.in(folder);
    plain = sharp.observe(machine.command(StockNode.binary("host"), sharp.entry()), machine.cwd());
    plain.result().succeeded();
    executable = Jpkg.build(sharp.app(), "host", folder.resolve("thumbnail"));
    sharp.hideSources();
  }

  @BeforeEach
  void newMachine() throws IOException {
    sandbox = Sandbox.in(scratch);
    data = scratch.resolve("data");
  }

  @Test
  void twelveFirstStartsAtOnce() throws Exception {
    CyclicBarrier ready = new CyclicBarrier(RACERS);
    List<Callable<Observation>> racers = new ArrayList<>();
    for (int i = 0; i < RACERS; i++) {
      Path cwd = scratch.resolve("racer" + i);
      racers.add(
          () -> {
            ready.await();
            return sharp.observe(withDataFolder(), cwd);
          });
    }
    ExecutorService threads = Executors.newFixedThreadPool(RACERS);
    try {
      for (Future<Observation> racer : threads.invokeAll(racers)) {
        racer.get().assertSameAs(plain, "a racing start");
      }
    } finally {
      threads.shutdown();
    }
    assertThat(extracted(".*\\.node")).as("copies of the addon").hasSize(1);
  }

  @Test
  void librariesDeletedFromTheHome() throws IOException {
    sharp.observe(withDataFolder(), sandbox.cwd()).assertSameAs(plain, "the first start");
    List<Path> libraries = extracted(".*\\.(so[.\\d]*|dylib)");
    assertThat(libraries).isNotEmpty();
    for (Path library : libraries) {
      Files.delete(library);
    }
    sharp.observe(withDataFolder(), sandbox.cwd()).assertSameAs(plain, "the start after a cleaner");
  }

  @Test
  void noUsableHome() throws IOException {
    Path temporary = Files.createDirectory(scratch.resolve("tmp"));
    Command command = sandbox.command(executable).env("HOME", "/dev/null").env("TMPDIR", temporary);
    sharp.observe(command, sandbox.cwd()).assertSameAs(plain, "a start with HOME=/dev/null");
  }

  @Test
  void windowsBuildHoldsOnlyWindowsNativeCode() throws IOException {
    Path app = Case.app("sharp", scratch.resolve("sharp")).app();
    Path windows = Jpkg.build(app, "node24-win-x64", scratch.resolve("thumbnail.exe"));
    List<String> files =
        Jpkg.command("inspect", windows, "--list").run().succeeded().out().lines().toList();
    assertThat(files)
        .anyMatch(line -> line.matches(".*@img/sharp-win32-x64/.*\\.node\\b.*"))
        .noneMatch(line -> line.matches(".*@img/sharp-(libvips-)?(linux|darwin).*"));
  }

  private Command withDataFolder() {
    return sandbox.command(executable).env("XDG_DATA_HOME", data);
  }

  private List<Path> extracted(String namePattern) throws IOException {
    return Trees.list(data).stream()
        .filter(path -> Files.isRegularFile(path) && path.toString().matches(namePattern))
        .toList();
  }
}
