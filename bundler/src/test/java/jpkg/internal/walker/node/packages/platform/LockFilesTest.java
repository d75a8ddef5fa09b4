package jpkg.internal.walker.node.packages.platform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jpkg.internal.diagnostics.Failure;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LockFilesTest {
  private static final String SUM = "sha512-z3/TzV7HWy04uyYKJwZPoUIbiKeFhDZCfDbn+s8QidcXNT==";
  private static final PlatformRestriction MUSL =
      new PlatformRestriction(List.of("linux"), List.of("x64"), List.of("musl"));

  @TempDir Path folder;

  /** As saved on Windows, in the root of a workspace. */
  private List<Release> read(String name, String text) throws IOException {
    Files.writeString(
        folder.resolve(name), "\uFEFF" + text.replace("SUM", SUM).replace("\n", "\r\n"));
    return LockFiles.readNearest(folder.resolve("packages/app"));
  }

  private static Release release(String integrity, PlatformRestriction restriction) {
    return new Release("@a/b", "1.2.3-rc.1", integrity, restriction);
  }

  @ParameterizedTest
  @ValueSource(strings = {"package-lock.json", "npm-shrinkwrap.json"})
  void readsNpm(String name) throws IOException {
    String lock =
        """
        {"packages": {"": {"dependencies": {"c": "^1"}}, "node_modules/c": {"link": true},
          "node_modules/c/node_modules/@a/b": {"version": "1.2.3-rc.1", "integrity": "SUM",
            "os": ["linux"], "cpu": ["x64"], "libc": ["musl"]},
          "node_modules/alias": {"name": "real", "version": "2.0.0"}}}
        """;
    assertThat(read(name, lock))
        .contains(release(SUM, MUSL))
        .extracting(Release::name)
        .containsExactly("@a/b", "real");
  }

  @Test
  void readsNpmVersion1() throws IOException {
    String lock =
        """
        {"dependencies": {"c": {"version": "1.0.0",
          "dependencies": {"@a/b": {"version": "1.2.3-rc.1", "integrity": "SUM"}}}}}
        """;
    assertThat(read("package-lock.json", lock)).contains(release(SUM, null));
  }

  @ParameterizedTest
  @ValueSource(strings = {"'@a/b@1.2.3-rc.1'", "/@a/b@1.2.3-rc.1(c@1.0.0)", "/@a/b/1.2.3-rc.1"})
  void readsPnpm(String key) throws IOException {
    String lock =
        """
        packages:

          KEY:
            resolution: {integrity: SUM}
            cpu: [x64]
            os: [linux]
            libc:
              - musl

        snapshots:

          KEY:
            optional: true
        """;
    assertThat(read("pnpm-lock.yaml", lock.replace("KEY", key)))
        .containsExactly(release(SUM, MUSL));
  }

  @Test
  void readsALargeLockFileOfSeveralDocuments() throws IOException {
    String entry =
        "  a@1.0.%d:\n    resolution: {integrity: SUM}\n    deprecated: " + "x".repeat(900) + "\n";
    var lock = new StringBuilder("---\nlockfileVersion: '9.0'\n---\npackages:\n");
    for (int patch = 0; patch < 4000; patch++) {
      lock.append(entry.formatted(patch));
    }
    assertThat(read("pnpm-lock.yaml", lock.toString())).hasSize(4000);
  }

  @Test
  void refusesALockFileWithAMergeConflict() {
    assertThatThrownBy(
            () -> read("pnpm-lock.yaml", "packages:\n<<<<<<< HEAD\n  a@1.0.0: {}\n=======\n"))
        .isInstanceOfSatisfying(
            Failure.class, it -> assertThat(it.error().id()).hasToString("invalid-lock-file"))
        .hasMessageContaining("not valid YAML");
  }

  @Test
  void readsYarn() throws IOException {
    String lock =
        """
        # yarn lockfile v1

        "alias@npm:@a/b@^1.0.0", "@a/b@^1.2.0":
          version "1.2.3-rc.1"
          integrity SUM
        """;
    assertThat(read("yarn.lock", lock)).containsExactly(release(SUM, null));
    String berry =
        """
        __metadata:
          version: 8

        "@a/b@npm:^1.2.0":
          version: 1.2.3-rc.1
          resolution: "@a/b@npm:1.2.3-rc.1"
          conditions: os=linux & cpu=x64 & libc=musl
        """;
    assertThat(read("yarn.lock", berry)).containsExactly(release(null, MUSL));
  }

  @Test
  void readsBun() throws IOException {
    String lock =
        """
        {"packages": {
          "@a/b": ["@a/b@1.2.3-rc.1", "", { "os": "linux", "cpu": [ "x64", "arm64", ] }, "SUM"],
        }}
        """;
    var restriction = new PlatformRestriction(List.of("linux"), List.of("x64", "arm64"), List.of());
    assertThat(read("bun.lock", lock)).containsExactly(release(SUM, restriction));
  }
}
