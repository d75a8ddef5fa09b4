package jpkg.internal.release;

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
  /** The release of GCC that brought each {@code GLIBCXX_3.4.n}, from 21 on. */
  private static final List<String> GCC_RELEASES =
      List.of("5.2", "6", "7", "7.2", "8", "9", "9.2", "9.3", "11", "12", "13", "13.2", "14", "15");

  private static final int FIRST_GLIBCXX = 21;

  static DebRelations of(ElfNeeds needs) {
    var depends = new TreeSet<String>();
    var recommends = new TreeSet<String>();
    for (String library : needs.libraries()) {
      if (library.matches("ld-linux.*|lib(c|m|dl|pthread|rt|util|resolv|mvec|anl)\\.so\\.\\d")) {
        int minor = newest("GLIBC_2.", needs);
        depends.add("libc6" + (minor == 0 ? "" : " (>= 2." + minor + ")"));
      } else if (library.equals("libstdc++.so.6")) {
        int step = Math.min(newest("GLIBCXX_3.4.", needs) - FIRST_GLIBCXX, GCC_RELEASES.size() - 1);
        depends.add("libstdc++6" + (step < 0 ? "" : " (>= " + GCC_RELEASES.get(step) + ")"));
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

  private static int newest(String prefix, ElfNeeds needs) {
    return needs.versions().stream()
        .filter(version -> version.matches(Pattern.quote(prefix) + "\\d{1,4}(\\..*)?"))
        .mapToInt(
            version -> Integer.parseInt(version.substring(prefix.length()).split("\\.", 2)[0]))
        .max()
        .orElse(0);
  }
}
