package jpkg.internal.fetch;

/** An exact Node release, such as {@code 24.18.1}, on a platform. */
public record Target(String nodeVersion, Platform platform) {
  public int nodeMajor() {
    return Integer.parseInt(nodeVersion.substring(0, nodeVersion.indexOf('.')));
  }

  @Override
  public String toString() {
    return "node" + nodeVersion + "-" + platform;
  }
}
