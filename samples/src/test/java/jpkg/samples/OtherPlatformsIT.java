package jpkg.samples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jpkg.internal.format.BinaryFile;
import jpkg.internal.format.container.CompactFile;
import jpkg.samples.harness.AppleSignature;
import jpkg.samples.harness.Apps;
import jpkg.samples.harness.Case;
import jpkg.samples.harness.Command;
import jpkg.samples.harness.Conformance;
import jpkg.samples.harness.Jpkg;
import jpkg.samples.harness.Musl;
import jpkg.samples.harness.Observation;
import jpkg.samples.harness.Result;
import jpkg.samples.harness.Sandbox;
import jpkg.samples.harness.StockNode;
import jpkg.samples.harness.TestAuthority;
import jpkg.samples.harness.Trees;
import jpkg.samples.harness.Txtar;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Builds for platforms that this host can only emulate, or only read. */
@Tag("platforms")
class OtherPlatformsIT {
  private static final String APP =
      """
      -- package.json --
      {"name": "greeter", "bin": "main.mjs"}
      -- main.mjs --
      import { readFileSync } from 'node:fs';
      import { shout } from './lib/shout.cjs';
      const greeting = readFileSync(new URL('data/greeting.txt', import.meta.url), 'utf8');
      console.log(shout(greeting.trim()), process.argv[2], process.platform, process.arch);
      -- lib/shout.cjs --
      exports.shout = (text) => text.toUpperCase();
      -- data/greeting.txt --
      grüezi
      """;

  private static final String STUBS =
      "bundler/src/main/resources/jpkg/internal/format/container/stubs";

  @TempDir Path scratch;

  @ParameterizedTest
  @ValueSource(strings = {"node22-win-x64", "node24-win-x64", "node26-win-x64"})
  void windowsBuildRunsUnderWine(String target) throws IOException {
    Path executable = build(target, "greeter.exe");
    Result result = Sandbox.in(scratch).wine(executable, "two words").run().succeeded();
    assertThat(result.out()).isEqualTo("GRÜEZI two words win32 x64\n");
  }

  @Test
  void arm64BuildRunsUnderQemu() throws IOException {
    Path executable = build("node24-linux-arm64", "greeter");
    Result result = Sandbox.in(scratch).qemu(executable, "two words").run().succeeded();
    assertThat(result.out()).isEqualTo("GRÜEZI two words linux arm64\n");
  }

  @Test
  void compactArm64BuildRunsUnderQemu() throws IOException {
    Path executable = build("node24-linux-arm64", "greeter", "--compact");
    Result result = Sandbox.in(scratch).qemuForAll(executable, "two words").run().succeeded();
    assertThat(result.out()).isEqualTo("GRÜEZI two words linux arm64\n");
  }

  @Test
  void compactAddonSampleRunsUnderQemu() throws IOException {
    Path app = Apps.install("addon", scratch.resolve("app"));
    Path executable = buildAndDelete(app, "node24-linux-arm64", "crc", "--compact");
    Command start = Sandbox.in(scratch).qemuForAll(executable).stdin("123456789");
    assertThat(start.run().succeeded().out()).isEqualTo("e3069283\n");
  }

  @Test
  void compactAlpineBuildRunsOnMuslAndSaysWhyNotOnGlibc() throws IOException {
    Path executable = build(Musl.TARGET, "greeter", "--compact", "--runtime", Musl.node());
    Sandbox sandbox = Sandbox.in(scratch);
    assertThat(sandbox.musl(executable, "musl").run().succeeded().out())
        .isEqualTo("GRÜEZI musl linux x64\n");
    assertThat(sandbox.command(executable).run().err()).contains("another C library");
  }

  @ParameterizedTest
  @CsvSource({"arm64, false", "x64, false", "arm64, true", "x64, true"})
  void appleToolsAcceptBothFilesOfACompactBuild(String cpu, boolean signed) throws IOException {
    Path executable;
    try (var authority = new TestAuthority(scratch.resolve("authority"))) {
      Path key = authority.keyStore("publisher", "/CN=Example/OU=TEAM", 2, "");
      List<Object> signing =
          List.of("--macos-keystore", key, "--macos-timestamp-url", authority.timestampUrl());
      executable =
          build("node24-macos-" + cpu, "greeter", "--compact", signed ? signing : List.of());
    }
    Path stub = Jpkg.ROOT.resolve(STUBS).resolve("macos-" + cpu);
    Path inner = scratch.resolve("inner");
    CompactFile.in(BinaryFile.of(executable)).orElseThrow().unpack(inner);

    assertThat(linkerTables(executable, "_execv")).isEqualTo(linkerTables(stub, "_execv"));
    assertThat(symbols(executable)).isEqualTo(symbols(stub, "--extern-only"));
    assertSignable(executable, cpu.replace("x64", "x86_64"));
    assertSignable(inner, cpu.replace("x64", "x86_64"));
    String signer = signed ? "by Example" : "ad hoc";
    assertThat(Jpkg.command("inspect", executable).run().succeeded().out())
        .contains("\nsigned   " + signer, "\nunpacked signed " + signer);
  }

  @ParameterizedTest
  @ValueSource(strings = {"knex-sqlite", "sharp"})
  void windowsAddonRunsUnderWine(String app) throws IOException {
    assertWindowsBuildPrintsWhatLinuxNodeDoes(Case.app(app, scratch.resolve(app)));
  }

  // Wine shows a link as a real folder, so plain Windows Node is no oracle for these.
  @ParameterizedTest
  @ValueSource(strings = {"pnpm-layout", "workspace-links"})
  void packedLinksResolveUnderWine(String probe) throws IOException {
    assertWindowsBuildPrintsWhatLinuxNodeDoes(Case.probe(probe, scratch.resolve(probe)));
  }

  @Test
  void packedBatchFileFindsTheFileBesideIt() throws IOException {
    String probe =
        """
        -- app/package.json --
        {"name": "probe", "bin": "main.js"}
        -- app/main.js --
        const program = require('path').join(__dirname, 'bin', 'greet.cmd');
        const printed = require('child_process').execSync(`"${program}" world`, { encoding: 'utf8' });
        require('assert').match(printed, /^hello\\s+world/);
        -- app/bin/greet.cmd --
        @type "%~dp0word.txt"
        @echo %1
        -- app/bin/word.txt --
        hello
        """;
    Conformance.check(Case.of(probe, scratch.resolve("probe")), "node24-win-x64", scratch);
  }

  @Test
  void addonSampleRunsUnderQemu() throws IOException {
    Path app = Apps.install("addon", scratch.resolve("app"));
    Path executable = buildAndDelete(app, "node24-linux-arm64", "crc");
    Result result = Sandbox.in(scratch).qemu(executable).stdin("123456789").run().succeeded();
    assertThat(result.out()).isEqualTo("e3069283\n");
  }

  /** This machine has glibc too, so sharp must learn from the executable which build to load. */
  @Test
  void alpineBuildLoadsSharpsAddonForMusl() throws IOException {
    Case sharp = Case.app("sharp", scratch.resolve("sharp"));
    Sandbox sandbox = Sandbox.in(scratch);
    Command glibc = sandbox.command(StockNode.binary("host"), sharp.entry());
    Observation expected = sharp.observe(glibc, sandbox.cwd());
    Path executable = scratch.resolve("packaged");
    Jpkg.build(sharp.buildInput(), Musl.TARGET, executable, "--runtime", Musl.node());
    sharp.hideSources();
    sharp.observe(sandbox.musl(executable), sandbox.cwd()).assertSameAs(expected, "the start");
  }

  @ParameterizedTest
  @CsvSource({"node22-macos-arm64, arm64", "node24-macos-arm64, arm64", "node26-macos-x64, x86_64"})
  void appleToolsAcceptMacosBuild(String target, String cpu) throws IOException {
    Path executable = build(target, "greeter");

    assertThat(linkerTables(executable)).isEqualTo(linkerTables(StockNode.binary(target)));
    assertThat(symbols(executable)).isEqualTo(symbols(StockNode.binary(target), "--extern-only"));
    assertSignable(executable, cpu);
    assertThat(Jpkg.command("inspect", executable).run().succeeded().out())
        .contains("signed   ad hoc");
  }

  @ParameterizedTest
  @CsvSource({"22, arm64", "22, x64", "24, arm64", "24, x64", "26, arm64", "26, x64"})
  void appleToolsAcceptASignedBuild(int major, String cpu) throws IOException {
    String target = "node" + major + "-macos-" + cpu;
    Path executable = scratch.resolve("greeter");
    try (var authority = new TestAuthority(scratch.resolve("authority"))) {
      Path key = authority.keyStore("publisher", "/CN=Example/OU=TEAM", 2, "");
      Path app = Txtar.write(scratch.resolve("app"), APP);
      Jpkg.build(
          app,
          target,
          executable,
          "--macos-keystore",
          key,
          "--macos-timestamp-url",
          authority.timestampUrl());
    }

    assertThat(linkerTables(executable)).isEqualTo(linkerTables(StockNode.binary(target)));
    assertSignable(executable, cpu.replace("x64", "x86_64"));
    assertThat(Jpkg.command("inspect", executable).run().succeeded().out())
        .contains("signed   by Example");
  }

  @Test
  void macosBuildWithOneLanguageIsSigned() throws IOException {
    Path app = Txtar.write(scratch.resolve("app"), APP);
    Path executable = scratch.resolve("greeter");
    assertSignable(Jpkg.build(app, "node24-macos-arm64", executable, "--locales", "en"), "arm64");
  }

  @Test
  void intelMacosNodeWithAFullHeaderTakesAnApp() throws IOException {
    String target = "node26.10.0-macos-x64";
    Path node = Files.copy(StockNode.binary(target), scratch.resolve("node"));
    Command.of(machoTool("arm64-apple-darwin20.0.0-install_name_tool"))
        .args("-add_rpath", "/" + "x".repeat(250), node)
        .run()
        .succeeded();
    Path app = Txtar.write(scratch.resolve("app"), APP);
    Path executable = scratch.resolve("greeter");
    Jpkg.command("build", app, "-t", target, "--runtime", node, "-o", executable).run().succeeded();

    assertThat(objdump(executable, "--section-headers")).doesNotContain("__cstring", "__ustring");
    assertThat(linkerTables(executable)).isEqualTo(linkerTables(node));
    assertThat(symbols(executable)).isEqualTo(symbols(node, "--extern-only"));
    assertSignable(executable, "x86_64");
  }

  private void assertSignable(Path executable, String cpu) throws IOException {
    // The step that codesign takes first; it refuses any file whose layout is off.
    Command.of(machoTool("arm64-apple-darwin20.0.0-codesign_allocate"), "-i", executable)
        .args("-a", cpu, 2_000_000, "-o", scratch.resolve("allocated"))
        .run()
        .succeeded();
    Jpkg.command("inspect", scratch.resolve("allocated")).run().succeeded();

    Path theirs = scratch.resolve("signature");
    String generate = "\"$0\" -f \"$1\" -i greeter generate > \"$2\"";
    Command.of("sh", "-c", generate, machoTool("sigtool"), executable, theirs).run().succeeded();
    assertThat(AppleSignature.in(executable).pageHashes())
        .isEqualTo(AppleSignature.of(ByteBuffer.wrap(Files.readAllBytes(theirs))).pageHashes());
  }

  private void assertWindowsBuildPrintsWhatLinuxNodeDoes(Case subject) throws IOException {
    Sandbox sandbox = Sandbox.in(scratch);
    Command linux = sandbox.command(StockNode.binary("host"), subject.entry());
    String expected = subject.observe(linux, sandbox.cwd()).result().succeeded().out();
    Path executable = scratch.resolve("packaged.exe");
    Jpkg.build(subject.buildInput(), "node24-win-x64", executable);
    subject.hideSources();
    Result result = subject.observe(sandbox.wine(executable), sandbox.cwd()).result();
    assertThat(result.succeeded().out()).isEqualTo(expected);
  }

  private Path build(String target, String name, Object... flags) throws IOException {
    return buildAndDelete(Txtar.write(scratch.resolve("app"), APP), target, name, flags);
  }

  private Path buildAndDelete(Path app, String target, String name, Object... flags)
      throws IOException {
    Path executable = Jpkg.build(app, target, scratch.resolve(name), flags);
    Trees.delete(app);
    return executable;
  }

  /** What the dynamic linker will bind, rebase and export, less the line that names the file. */
  private static List<String> linkerTables(Path file) throws IOException {
    return linkerTables(file, "_napi_create_function");
  }

  private static List<String> linkerTables(Path file, String known) throws IOException {
    String tables =
        objdump(file, "--dyld-info", "--bind", "--lazy-bind", "--rebase", "--exports-trie");
    assertThat(tables).contains(known);
    return tables.lines().filter(line -> !line.startsWith(file.toString())).toList();
  }

  private static String symbols(Path file, String... flags) throws IOException {
    return Command.of(machoTool("llvm-nm"), "--no-sort", flags, file).run().succeeded().out();
  }

  private static String objdump(Path file, String... flags) throws IOException {
    return Command.of(machoTool("llvm-objdump"), "--macho", flags, file).run().succeeded().out();
  }

  private static Path machoTool(String name) {
    String folder = System.getenv("JPKG_MACHO_TOOLS");
    assertThat(folder).as("JPKG_MACHO_TOOLS, which docs/testing.md explains").isNotNull();
    return Path.of(folder, name);
  }
}
