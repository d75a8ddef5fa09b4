package jpkg.internal.model;

/** Sizes as people read them. */
public final class Sizes {
  private static final String[] UNITS = {"kB", "MB", "GB", "TB", "PB", "EB"};

  private Sizes() {}

  public static String format(long bytes) {
    if (bytes < 1000) {
      return bytes + " B";
    }
    int unit = 0;
    double tenths = bytes / 100.0;
    for (; tenths >= 9999.5; unit++) {
      tenths /= 1000;
    }
    long rounded = Math.round(tenths);
    return rounded / 10 + "." + rounded % 10 + " " + UNITS[unit];
  }
}
