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
  void sharpRunsOnWindowsAndOnArm() throws IOException {
    Path app = sharp();
    Sandbox sandbox = Sandbox.in(folder);
    Files.copy(
        Apps.SAMPLES.resolve("apps/sharp/input/logo.svg"), sandbox.cwd().resolve("logo.svg"));
    Path windows = Jpkg.build(app, "node22-win", folder.resolve("app.exe"));
    assertThat(sandbox.wine(windows, "logo.svg").run().succeeded().out())
        .contains("png 48", "webp 48");
    Path arm = Jpkg.build(app, "linux-arm64", folder.resolve("app-arm"));
    assertThat(sandbox.qemu(arm, "logo.svg").run().succeeded().out()).contains("png 48", "webp 48");
  }
}
