package jpkg.internal.release;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;
import java.util.regex.Pattern;
import jpkg.internal.format.ElfNeeds;

/**
 * The Debian packages that hold what an executable links.
 *
 * @param depends those of the C and C++ runtimes, which are called the same on every release
 * @param recommends the rest, named by Debian's rule for libraries. apt installs them too, but one
 *     that a release calls otherwise doesn't keep the app from being installed
 */
record DebRelations(List<String> depends, List<String> recommends) {
  /** Releases of GCC, the newest first, each with the symbol versions that it brought. */
  private static final String GCC_RELEASES =
      """
      15 GLIBCXX_3.4.34
      14 GLIBCXX_3.4.33 CXXABI_1.3.15
      13.2 GLIBCXX_3.4.32
      13 GLIBCXX_3.4.31 CXXABI_1.3.14
      12 GLIBCXX_3.4.30
      11 GLIBCXX_3.4.29 CXXABI_1.3.13
      9.3 GLIBCXX_3.4.28
      9.2 GLIBCXX_3.4.27
      9 GLIBCXX_3.4.26 CXXABI_1.3.12
      8 GLIBCXX_3.4.25
      7.2 GLIBCXX_3.4.24
      7 GLIBCXX_3.4.23 CXXABI_1.3.11
      6 GLIBCXX_3.4.22 CXXABI_1.3.10
      5.2 GLIBCXX_3.4.21 CXXABI_1.3.9
      """;

  static DebRelations of(ElfNeeds needs) {
    var depends = new TreeSet<String>();
    var recommends = new TreeSet<String>();
    for (String library : needs.libraries()) {
      if (library.matches("ld-linux.*|lib(c|m|dl|pthread|rt|util|resolv|mvec|anl)\\.so\\.\\d")) {
        int minor = newestGlibcMinor(needs);
        depends.add("libc6" + (minor == 0 ? "" : " (>= 2." + minor + ")"));
      } else if (library.equals("libstdc++.so.6")) {
        depends.add("libstdc++6" + oldestGcc(needs));
      } else if (library.equals("libz.so.1")) {
        depends.add("zlib1g");
      } else if (library.matches("lib[\\w.+-]+\\.so\\.\\d+")) {
        boolean isGccs = library.matches("lib(gcc_s|atomic|gomp)\\..*");
        (isGccs ? depends : recommends).add(packageOf(library));
      }
    }
    return new DebRelations(List.copyOf(depends), List.copyOf(recommends));
  }

  /** Section 8.1 of Debian's policy. OpenSSL's two libraries share a package. */
  private static String packageOf(String library) {
    return library
        .replace("libcrypto.", "libssl.")
        .replaceFirst("(?<=\\d)\\.so\\.", "-")
        .replace(".so.", "")
        .replace('_', '-')
        .toLowerCase(Locale.ROOT);
  }

  private static String oldestGcc(ElfNeeds needs) {
    return GCC_RELEASES
        .lines()
        .map(line -> List.of(line.split(" ", -1)))
        .filter(row -> !Collections.disjoint(row, needs.versions()))
        .map(row -> " (>= " + row.get(0) + ")")
        .findFirst()
        .orElse("");
  }

  private static int newestGlibcMinor(ElfNeeds needs) {
    String prefix = "GLIBC_2.";
    return needs.versions().stream()
        .filter(version -> version.matches(Pattern.quote(prefix) + "\\d{1,4}(\\..*)?"))
        .mapToInt(
            version -> Integer.parseInt(version.substring(prefix.length()).split("\\.", 2)[0]))
        .max()
        .orElse(0);
  }
}
