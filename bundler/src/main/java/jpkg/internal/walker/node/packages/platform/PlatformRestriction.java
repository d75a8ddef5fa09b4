package jpkg.internal.walker.node.packages.platform;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import jpkg.internal.fetch.Platform;
import jpkg.internal.fetch.Platform.Os;
import jpkg.internal.resolve.PackageJson;

/** Where a package may be installed, in npm's terms. An empty list allows anything. */
record PlatformRestriction(List<String> os, List<String> cpu, List<String> libc) {
  static PlatformRestriction of(PackageJson manifest) {
    return new PlatformRestriction(
        manifest.strings("os"), manifest.strings("cpu"), manifest.strings("libc"));
  }

  /** What a name such as {@code tool-linux-x64-musl} or {@code darwin-x64+arm64} suggests. */
  static PlatformRestriction suggestedBy(String name) {
    var found = new PlatformRestriction(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    String plain = name.toLowerCase(Locale.ROOT).replace("x86_64", "x64");
    for (String word : plain.split("[-_+./@]", -1)) {
      switch (word) {
        case "linux",
            "darwin",
            "win32",
            "android",
            "freebsd",
            "netbsd",
            "openbsd",
            "sunos",
            "aix",
            "openharmony",
            "ios" ->
            found.os.add(word);
        case "macos" -> found.os.add("darwin");
        case "windows" -> found.os.add("win32");
        case "linuxmusl", "alpine" -> {
          found.os.add("linux");
          found.libc.add("musl");
        }
        case "x64",
            "arm64",
            "arm",
            "ia32",
            "ppc64",
            "ppc64le",
            "s390x",
            "riscv64",
            "loong64",
            "mips64el",
            "wasm32" ->
            found.cpu.add(word);
        case "amd64" -> found.cpu.add("x64");
        case "aarch64" -> found.cpu.add("arm64");
        case "musl" -> found.libc.add(word);
        case "gnu", "glibc" -> found.libc.add("glibc");
        default -> {}
      }
    }
    if (!found.os.contains("linux")) {
      found.libc.clear(); // On Windows, "gnu" names a compiler.
    }
    return found;
  }

  /** Whether it ties a package to some systems or CPUs. */
  boolean isSpecific() {
    return !os.isEmpty() || !cpu.isEmpty();
  }

  boolean admits(Platform platform) {
    boolean linux = platform.os().nodeName().equals("linux");
    return allows(os, platform.os().nodeName())
        && allows(cpu, platform.arch().token())
        && (!linux || allows(libc, platform.os() == Os.ALPINE ? "musl" : "glibc"));
  }

  private static boolean allows(List<String> list, String value) {
    return !list.contains("!" + value)
        && (list.contains(value)
            || list.contains("any")
            || list.stream().allMatch(item -> item.startsWith("!")));
  }
}
