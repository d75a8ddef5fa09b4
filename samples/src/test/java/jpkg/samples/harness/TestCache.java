package jpkg.samples.harness;

import java.nio.file.Path;
import jpkg.internal.fetch.CacheEntry;
import jpkg.internal.fetch.FetchListener;

/** What is slow to make and is kept between test runs. It is safe to delete. */
public final class TestCache {
  static final Path ROOT = Path.of(System.getProperty("user.home"), ".cache", "jpkg-tests");

  private TestCache() {}

  /** The folder of that name, filled first if it is missing or was changed. */
  public static Path folder(String name, CacheEntry.Filler filler) {
    return new CacheEntry(ROOT.resolve(name), FetchListener.SILENT).ensure(filler);
  }
}
