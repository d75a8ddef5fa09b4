package jpkg.internal.model;

/** What an app's folder is called in its users' caches. */
public final class CacheName {
  private CacheName() {}

  public static String of(String appName) {
    return appName.replaceAll("[^\\w.-]|^\\.|\\.$|^$", "_");
  }
}
