package jpkg.samples.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;

/** The tests' stand-in for Alpine: this machine, with musl's libraries beside its own. */
public final class Musl {
  /** The target of {@link #node}. */
  public static final String TARGET = "node24.11.0-alpine-x64";

  /** Where {@code samples/install-musl} puts it. */
  private static final Path ROOT = TestCache.ROOT.resolve("musl");

  private static final String MOUNT_AND_RUN =
      "/bin/mount -t overlay -o \"lowerdir=$0:/usr/lib\" musl /usr/lib && exec \"$@\"";

  private Musl() {}

  /** Plain Node. */
  public static Path node() {
    assertThat(ROOT.resolve("installed")).as("musl, which samples/install-musl installs").exists();
    return ROOT.resolve("node");
  }

  /** Only the program and its children see the libraries, in a mount namespace of their own. */
  static Command command(Path program, Object... args) {
    return Command.of("unshare", "--map-root-user", "--mount", "/bin/sh", "-c", MOUNT_AND_RUN)
        .args(ROOT.resolve("lib"), program, args);
  }
}
