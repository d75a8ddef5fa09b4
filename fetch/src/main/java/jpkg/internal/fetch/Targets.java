package jpkg.internal.fetch;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.fetch.Platform.Arch;
import jpkg.internal.fetch.Platform.Os;
import org.jspecify.annotations.Nullable;

/** Reads targets as users spell them: a Node, a platform and a CPU, joined by hyphens. */
public final class Targets {
  /** The two command lines differ in what a missing CPU means. */
  public enum Spelling {
    /** x64, and arm64 for macOS, so that a command builds the same on every host. */
    JPKG,
    /** The host's. */
    PKG
  }

  private final Spelling spelling;
  private final Supplier<String> defaultNode;
  private @Nullable String defaultVersion;

  /** {@code defaultNode} is asked at most once, and only if a target names no Node. */
  public Targets(Spelling spelling, Supplier<String> defaultNode) {
    this.spelling = spelling;
    this.defaultNode = defaultNode;
  }

  /** Each item may be a list with commas. A target that is named twice counts once. */
  public List<RequestedTarget> parse(List<String> specs) {
    Map<String, RequestedTarget> targets = new LinkedHashMap<>();
    for (String spec : String.join(",", specs).split(",", -1)) {
      if (!spec.isBlank()) {
        RequestedTarget requested = parseOne(spec.strip());
        targets.putIfAbsent(requested.target().toString(), requested);
      }
    }
    if (targets.isEmpty()) {
      throw unknown("", "it is empty");
    }
    return List.copyOf(targets.values());
  }

  private RequestedTarget parseOne(String spec) {
    String node = null;
    Os os = null;
    Arch arch = null;
    for (String token : spec.toLowerCase(Locale.ROOT).split("-", -1)) {
      switch (token) {
        case "linux", "lin" -> os = once(os, Os.LINUX, spec);
        case "alpine" -> os = once(os, Os.ALPINE, spec);
        case "macos", "mac", "osx", "darwin" -> os = once(os, Os.MACOS, spec);
        case "win", "win32", "windows" -> os = once(os, Os.WINDOWS, spec);
        case "host" -> {
          os = once(os, Platform.host().os(), spec);
          arch = once(arch, Platform.host().arch(), spec);
        }
        case "x64", "x86_64" -> arch = once(arch, Arch.X64, spec);
        case "arm64" -> arch = once(arch, Arch.ARM64, spec);
        case "linuxstatic" ->
            throw unsupported(
                spec,
                "Node has no static release",
                "Use linux for glibc systems, and alpine for musl systems.");
        case "freebsd" ->
            throw unsupported(
                spec,
                "Node has no release for FreeBSD",
                "The nearest is linux, under FreeBSD's Linux compatibility.");
        case "x86", "ia32", "armv6", "armv7", "ppc64", "s390x", "riscv64", "loong64" ->
            throw unsupported(spec, "jpkg does not build for " + token, "Use x64 or arm64.");
        default -> {
          if (!token.equals("latest") && !token.matches("node[\\dv*x^~<>=].*")) {
            throw unknown(spec, "\"" + token + "\" is no Node, platform or CPU");
          }
          node = once(node, token, spec);
        }
      }
    }
    if (arch == null) {
      boolean fixed = spelling == Spelling.JPKG && os != null;
      arch = !fixed ? Platform.host().arch() : os == Os.MACOS ? Arch.ARM64 : Arch.X64;
    }
    var platform = new Platform(os != null ? os : Platform.host().os(), arch);
    return new RequestedTarget(
        new Target(node != null ? version(node) : defaultVersion(), platform), node);
  }

  private String defaultVersion() {
    if (defaultVersion == null) {
      defaultVersion = defaultNode.get();
    }
    return defaultVersion;
  }

  private static String version(String token) {
    String range = RequestedTarget.rangeOf(token);
    if (range.matches("\\d{1,4}")) {
      return NodeReleases.pinned(Integer.parseInt(range));
    }
    if (range.matches("[1-9]\\d{0,3}(\\.(0|[1-9]\\d{0,3})){2}")) {
      return NodeReleases.requireSupported(range);
    }
    for (int i = NodeReleases.LINES.size() - 1; i >= 0; i--) {
      String pinned = NodeReleases.LINES.get(i).pinned();
      if (NodeReleases.satisfies(pinned, range)) {
        return pinned;
      }
    }
    throw new Failure(
        DiagnosticId.UNSUPPORTED_NODE,
        "a range means a release that jpkg pins, and none matches " + token,
        "Use node22, node24 or node26, or all three parts of a version, as in node"
            + NodeReleases.pinned(NodeReleases.DEFAULT_MAJOR)
            + ".");
  }

  private static <T> T once(@Nullable T earlier, T value, String spec) {
    if (earlier != null) {
      throw unknown(spec, "it names two Nodes, platforms or CPUs");
    }
    return value;
  }

  private static Failure unknown(String spec, String why) {
    return new Failure(
        DiagnosticId.UNKNOWN_TARGET,
        "unknown target \"" + spec + "\": " + why,
        "Write [node<version>-]<linux|alpine|macos|win>[-<x64|arm64>] or host, with commas between"
            + " targets.");
  }

  private static Failure unsupported(String spec, String why, String fix) {
    return new Failure(
        DiagnosticId.UNSUPPORTED_TARGET, "the target " + spec + " is not supported: " + why, fix);
  }
}
