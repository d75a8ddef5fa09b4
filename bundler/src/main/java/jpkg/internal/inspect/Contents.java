package jpkg.internal.inspect;

import jpkg.internal.model.Provenance;

/** The paths that an executable holds, and what it was built as. */
public final class Contents {
  private final PackagedApp app;
  private final PathLookup lookup;

  public Contents(PackagedApp app) {
    this.app = app;
    lookup = new PathLookup(app);
  }

  public Provenance provenance() {
    return app.provenance();
  }

  /** Whether a file, or a folder with something in it, ships at this path. */
  public boolean holds(String shippedPath) {
    return lookup.holds(shippedPath);
  }
}
