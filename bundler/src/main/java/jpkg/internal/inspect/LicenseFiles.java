package jpkg.internal.inspect;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.zip.ZipException;
import java.util.zip.ZipInputStream;
import jpkg.internal.vfs.BackpackEntry;
import org.apache.commons.io.input.CloseShieldInputStream;

/** Finds the licence and notice files of each package, those of the code it vendors included. */
final class LicenseFiles {
  private static final int LARGEST = 4 << 20;

  private final Pattern legalName =
      Pattern.compile(
          "(?i)(^|/)(licen[sc]es/[^/]+"
              + "|([^/]*[-_.])?((un)?licen[sc]es?|copying|copyright|notices?|patents)([-_.][^/]*)?"
              + "|third[-_]?party[-_]?(notice|licen[sc]e)[^/]*)$");

  /** Code and data about licences, such as a linter's license-header.js. */
  private final Pattern otherKind =
      Pattern.compile(
          "(?i)\\.([cm]?[jt]sx?|json5?|map|flow|class|java|py|sh|s?css|less|vue|ya?ml|xml"
              + "|properties|svg|png|jpe?g|gif|webp|ico|pdf|node|wasm|gz|zip|jar)$");

  private final Pattern readmeName = Pattern.compile("(?i)readme(\\.(md|markdown|txt))?");

  /** Many small packages state their terms only under a heading of their README. */
  private final Pattern licenseSection =
      Pattern.compile("(?ims)^(#+ *licen[sc]e\\b|licen[sc]e\\V{0,30}\\R[-=]{3}).*?(?=^#|\\z)");

  private final Map<String, SortedMap<String, byte[]>> byRoot = new HashMap<>();
  private final Set<String> roots = new HashSet<>();

  LicenseFiles(PackagedApp app) throws IOException {
    app.provenance().components().forEach(component -> roots.add(component.root()));
    var readmes = new HashMap<String, PackagedApp.Item>();
    for (var item : app.items()) {
      var root = item.origin().component();
      if (root == null || item.entry().kind() != BackpackEntry.Kind.FILE) {
        continue;
      }
      var path = item.path();
      var relative = path.startsWith(root + "/") ? path.substring(root.length() + 1) : path;
      boolean isArchive = path.equals(root);
      if (isArchive || isLegal(relative)) {
        try (var in = app.read(item)) {
          if (isArchive) {
            searchArchive(root, in);
          } else {
            of(root).put(relative, in.readNBytes(LARGEST));
          }
        }
      } else if (readmeName.matcher(relative).matches()) {
        readmes.put(root, item);
      }
    }
    for (var readme : readmes.entrySet()) {
      if (of(readme.getKey()).isEmpty()) {
        try (var in = app.read(readme.getValue())) {
          var section = licenseSection.matcher(new String(in.readNBytes(LARGEST), UTF_8));
          if (section.find()) {
            of(readme.getKey()).put("README", section.group().getBytes(UTF_8));
          }
        }
      }
    }
  }

  /** By their paths within the package that has this root. */
  SortedMap<String, byte[]> of(String root) {
    return byRoot.computeIfAbsent(root, absent -> new TreeMap<>());
  }

  private void searchArchive(String root, InputStream in) throws IOException {
    try (var zip = new ZipInputStream(in, ISO_8859_1)) {
      for (var entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        if (isLegal(entry.getName())) {
          of(root).put(entry.getName(), zip.readNBytes(LARGEST));
        } else if (roots.contains(root + "!/" + entry.getName())) {
          searchArchive(root + "!/" + entry.getName(), CloseShieldInputStream.wrap(zip));
        }
      }
    } catch (ZipException cannotBeStreamed) {
      // The notices then say that the package has no licence file.
    }
  }

  private boolean isLegal(String path) {
    return legalName.matcher(path).find() && !otherKind.matcher(path).find();
  }
}
