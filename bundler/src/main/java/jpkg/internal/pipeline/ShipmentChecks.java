package jpkg.internal.pipeline;

import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.fetch.Platform.Os;
import jpkg.internal.model.BuildTarget;
import jpkg.internal.model.Shipment;
import jpkg.internal.model.ShippedFile;
import jpkg.internal.model.Sizes;

/** Finds what a target can't carry, before any file is read. */
final class ShipmentChecks {
  private static final String RENAME =
      "Rename it, keep it from shipping (\"ignore\" in the \"pkg\" field), or drop the target.";

  private final Pattern device =
      Pattern.compile("(?i)(con|prn|aux|nul|com[1-9]|lpt[1-9]) *(\\..*)?");
  private final List<Finding> found = new ArrayList<>();
  private final Path root;

  private ShipmentChecks(Path root) {
    this.root = root;
  }

  static List<Finding> check(Shipment shipment, BuildTarget target, long maxSize) {
    var checks = new ShipmentChecks(shipment.root());
    checks.size(shipment, target, maxSize);
    checks.encoding(shipment);
    Os os = target.platform().os();
    if (os == Os.WINDOWS || os == Os.MACOS) {
      checks.names(shipment, os);
    }
    return checks.found;
  }

  static Finding tooLarge(long size, BuildTarget target, long maxSize) {
    return Finding.error(
        DiagnosticId.PAYLOAD_TOO_LARGE,
        "the payload is %s, and an executable for %s holds at most %s"
            .formatted(Sizes.format(size), target.platform(), Sizes.format(maxSize)),
        "Keep large files from shipping (\"ignore\" in the \"pkg\" field), and put them beside it.");
  }

  static long sizeOf(ShippedFile file) {
    return file.body() instanceof ShippedFile.Data data ? data.content().size() : 0;
  }

  private void size(Shipment shipment, BuildTarget target, long maxSize) {
    long size = shipment.files().stream().mapToLong(ShipmentChecks::sizeOf).sum();
    if (size > maxSize) {
      ShippedFile largest =
          shipment.files().stream()
              .max(Comparator.comparingLong(ShipmentChecks::sizeOf))
              .orElseThrow();
      found.add(tooLarge(size, target, maxSize).at(largest.path()));
    }
  }

  /** A name that Java misread would ship under another name, and the app would not find it. */
  private void encoding(Shipment shipment) {
    boolean utf8 = FileNameEncoding.isUnicode();
    for (ShippedFile file : shipment.files()) {
      String text =
          file.body() instanceof ShippedFile.Link link ? file.path() + link.target() : file.path();
      if (!utf8 && !text.chars().allMatch(c -> c < 0x80)) {
        found.add(FileNameEncoding.error().at(file.path()));
        return;
      }
      if (file.path().indexOf('\uFFFD') >= 0
          && !Files.exists(shipment.root().resolve(file.path()), LinkOption.NOFOLLOW_LINKS)) {
        found.add(
            Finding.error(DiagnosticId.NAME_NOT_UTF8, "its name is not UTF-8", RENAME)
                .at(file.path()));
      }
    }
  }

  private void names(Shipment shipment, Os os) {
    Map<String, String> seen = new HashMap<>();
    for (ShippedFile file : shipment.files()) {
      // Up through the folders, until one that an earlier file has passed.
      for (String path = file.path(); !path.isEmpty(); ) {
        String twin = seen.putIfAbsent(path.toLowerCase(Locale.ROOT), path);
        if (twin != null) {
          if (!twin.equals(path)) {
            found.add(at(caseClash(twin, os), path).naming(onDisk(twin)));
          }
          break;
        }
        int slash = path.lastIndexOf('/');
        if (os == Os.WINDOWS) {
          windowsName(path.substring(slash + 1), path);
        }
        path = path.substring(0, Math.max(slash, 0));
      }
    }
  }

  /** In a workspace, a shipped path doesn't start from the project's folder. */
  private Finding at(Finding finding, String path) {
    return finding.at(path).naming(onDisk(path));
  }

  /** As text, since the name may be no valid path here. */
  private String onDisk(String path) {
    return root + "/" + path;
  }

  private static Finding caseClash(String twin, Os os) {
    String cause = "its name differs from " + twin + " only in letter case, so ";
    return os == Os.WINDOWS
        ? Finding.error(DiagnosticId.NAME_CASE_CLASH, cause + "Windows can't hold both", RENAME)
        : Finding.warning(DiagnosticId.NAME_CASE_CLASH, cause + "macOS can't unpack both", RENAME);
  }

  private void windowsName(String name, String path) {
    if (name.chars().anyMatch(c -> c < ' ' || "<>:\"|?*\\".indexOf(c) >= 0)) {
      String cause = "a name on Windows can't hold < > : \" | ? * \\ or a control character";
      found.add(Finding.error(DiagnosticId.NAME_NOT_ON_TARGET, cause, RENAME).at(path));
    } else if (name.endsWith(".") || name.endsWith(" ")) {
      String cause = "a name on Windows can't end in a dot or a space";
      found.add(Finding.error(DiagnosticId.NAME_NOT_ON_TARGET, cause, RENAME).at(path));
    } else if (device.matcher(name).matches()) {
      String cause = "Windows reserves this name for a device, so most programs can't open it";
      found.add(at(Finding.warning(DiagnosticId.NAME_RESERVED, cause, RENAME), path));
    }
  }
}
