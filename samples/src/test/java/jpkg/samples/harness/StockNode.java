package jpkg.samples.harness;

import java.nio.file.Path;
import java.util.List;
import jpkg.internal.fetch.FetchListener;
import jpkg.internal.fetch.FetchSettings;
import jpkg.internal.fetch.NodeReleases;
import jpkg.internal.fetch.Platform;
import jpkg.internal.fetch.RuntimeSource;
import jpkg.internal.fetch.Runtimes;
import jpkg.internal.fetch.Targets;

/** Plain Node, from jpkg's cache or else from npm. */
public final class StockNode {
  /** This machine's part of a target, such as {@code linux-x64}. */
  public static final String HOST = Platform.host().toString();

  private static final Runtimes RUNTIMES =
      new Runtimes(
          FetchSettings.from(System.getenv()).withSource(RuntimeSource.NPM), FetchListener.SILENT);

  private StockNode() {}

  /** The binary for a target as jpkg spells it: {@code host}, {@code node22-win-x64}. */
  public static Path binary(String target) {
    Targets targets = new Targets(Targets.Spelling.JPKG, () -> NodeReleases.pinned(24));
    return RUNTIMES
        .resolve(RUNTIMES.settle(targets.parse(List.of(target))).get(0).target())
        .binary();
  }
}
