package jpkg.samples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jpkg.samples.harness.Apps;
import jpkg.samples.harness.Jpkg;
import jpkg.samples.harness.Result;
import jpkg.samples.harness.Sandbox;
import jpkg.samples.harness.Trees;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real packages with native code, built for platforms other than the one that installed them. */
class NativeTargetsIT {
  @TempDir Path folder;

  private Path sharp() throws IOException {
    return Apps.install("apps/sharp/app", folder.resolve("app"));
  }

  private String listing(Path app, String target) throws IOException {
    Path output = Jpkg.build(app, target, folder.resolve(target + ".exe"), "--no-bytecode");
    return Jpkg.command("inspect", output, "--list").run().succeeded().out();
  }

  @Test
  void eachBuildOfSharpHoldsItsOwnAddonAndNoOther() throws IOException {
    Path app = sharp();
    List<Path> installed = Trees.list(app);
    assertThat(listing(app, "win"))
        .containsPattern("@img/sharp-win32-x64/lib/.*\\.node")
        .containsPattern("@img/sharp-win32-x64/lib/.*\\.dll")
        .doesNotContain("-linux", "-darwin");
    assertThat(listing(app, "macos"))
        .containsPattern("@img/sharp-darwin-arm64/lib/.*\\.node")
        .containsPattern("@img/sharp-libvips-darwin-arm64/lib/.*\\.dylib")
        .doesNotContain("-linux", "-win32");
    assertThat(Trees.list(app)).isEqualTo(installed);
  }

  @Test
  void aPackageThatDiffersFromTheLockFileFailsTheBuild() throws IOException {
    Path lock = sharp().resolve("package-lock.json");
    Files.writeString(lock, Files.readString(lock).replace("sha512-", "sha512-AAAA"));
    Path output = folder.resolve("app.exe");
    Result built = Jpkg.command("build", lock.getParent(), "-t", "win", "-o", output).run();
    assertThat(built.exit()).isNotZero();
    assertThat(built.err()).contains("checksum of @img/sharp-win32-x64");
    assertThat(output).doesNotExist();
  }

  @Test
  @Tag("platforms")
  void anAddonAndItsLibraryLoadOnArm() throws IOException {
    Path arm = Jpkg.build(sharp(), "linux-arm64", folder.resolve("app-arm"), "--no-bytecode");
    Path logo = Apps.SAMPLES.resolve("apps/sharp/input/logo.svg");
    assertThat(Sandbox.in(folder).qemu(arm, logo).run().succeeded().out())
        .contains("png 48", "webp 48");
  }

  @Test
  @Tag("platforms")
  void anAddonLoadsOnWindows() throws IOException {
    Path app = Apps.install("apps/rollup/app", folder.resolve("app"));
    Path windows = Jpkg.build(app, "win", folder.resolve("app.exe"));
    Sandbox sandbox = Sandbox.in(folder);
    Files.writeString(sandbox.cwd().resolve("in.js"), "const unused = 1; console.log(2);");
    assertThat(sandbox.wine(windows, "in.js", "--silent").run().succeeded().out())
        .isEqualToIgnoringWhitespace("console.log(2);");
  }
}
