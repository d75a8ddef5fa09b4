package jpkg.internal.model;

import java.util.Locale;

/** What {@code --formats} can ask for. */
public enum ReleaseFormat {
  TAR_GZ,
  TAR_XZ,
  ZIP,
  DEB,
  NPM,
  HOMEBREW,
  SCOOP,
  INSTALLER,
  OCI;

  /** As the flag and {@code release.json} spell it. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '.');
  }
}
