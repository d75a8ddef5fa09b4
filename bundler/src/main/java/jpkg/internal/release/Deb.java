package jpkg.internal.release;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.zip.Deflater;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.fetch.Platform;
import jpkg.internal.model.ReleaseFormat;
import jpkg.internal.model.Reporter;
import jpkg.internal.vfs.Content;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipParameters;

/** What a Debian package holds. A server's also has a unit, a user and a home. */
final class Deb {
  private static final int WIDTH = 79;
  private static final int LONGEST_USER = 32;

  private final Edition edition;
  private final String name;
  private final String maintainer;

  private Deb(Edition edition, Reporter reporter) {
    this.edition = edition;
    name =
        Edition.requireName(
            edition.name().toLowerCase(Locale.ROOT).replace('_', '-'),
            "[a-z0-9][a-z0-9+.-]+",
            ReleaseFormat.DEB,
            "has two characters or more");
    String known = Texts.oneLine(Objects.requireNonNullElse(edition.metadata().maintainer(), name));
    boolean hasAddress = known.matches("[^<>]+ <[^<>@ ]+@[^<>@ ]+>");
    maintainer = hasAddress ? known : known.replaceAll("[<>]", "") + " <unknown@invalid.example>";
    if (!hasAddress) {
      reporter.report(lacks("maintainer with a mail address", "author", "--maintainer"));
    }
    if (edition.metadata().description() == null) {
      reporter.report(lacks("description", "description", "--description"));
    }
  }

  static List<Artifact> of(Edition edition, Reporter reporter) {
    var deb = new Deb(edition, reporter);
    return edition.platformsFor(ReleaseFormat.DEB, Platform.Os.LINUX).stream()
        .map(
            platform ->
                new Artifact(
                    deb.name + "_" + edition.version() + "_" + architecture(platform) + ".deb",
                    ReleaseFormat.DEB.toString(),
                    platform,
                    (shelf, out) -> deb.write(platform, shelf, out)))
        .toList();
  }

  /** As Debian and container images both spell it. */
  static String architecture(Platform platform) {
    return platform.arch() == Platform.Arch.X64 ? "amd64" : "arm64";
  }

  private static Finding lacks(String what, String field, String flag) {
    return Finding.warning(
        DiagnosticId.MISSING_FIELD,
        "the deb has no " + what,
        "Set \"" + field + "\" in package.json, or give " + flag + ".");
  }

  /** To dpkg a hyphen starts a later revision, and a tilde an earlier version. */
  private String version() {
    String[] parts = edition.version().replace('_', '.').split("\\+", 2);
    return parts[0].replace('-', '~') + (parts.length == 1 ? "" : "+" + parts[1].replace('-', '.'));
  }

  private void write(Platform platform, Shelf shelf, OutputStream out) throws IOException {
    List<Packed> files = files(platform, shelf);
    var control = controlFiles(platform, shelf, DebWriter.installedSize(files));
    DebWriter.write(control, files, shelf.newFolder(), out);
  }

  private Map<String, String> controlFiles(Platform platform, Shelf shelf, long installedSize)
      throws IOException {
    boolean server = shelf.isServer();
    var relations = DebRelations.of(shelf.needs(platform));
    var depends = new ArrayList<>(relations.depends());
    var files = new TreeMap<String, String>();
    if (server) {
      depends.add("passwd");
      for (String script : List.of("postinst", "prerm", "postrm")) {
        files.put(script, serverFile(script + ".sh"));
      }
    }
    var control = new StringBuilder();
    Texts.fields(
            "Package", name,
            "Version", version(),
            "Architecture", architecture(platform),
            "Maintainer", maintainer,
            "Installed-Size", installedSize,
            "Section", server ? "web" : "utils",
            "Priority", "optional",
            "Depends", String.join(", ", depends),
            "Recommends", String.join(", ", relations.recommends()),
            "Homepage", Texts.oneLine(Objects.toString(edition.metadata().homepage(), "")),
            "Description", description(server))
        .forEach(
            (field, value) -> control.append("".equals(value) ? "" : field + ": " + value + "\n"));
    files.put("control", control.toString());
    return files;
  }

  /** The first line is the summary. An indent keeps each later one from being taken for a field. */
  private String description(boolean server) {
    var lines = new ArrayList<>(edition.description().lines().map(Texts::oneLine).toList());
    lines.removeIf(String::isEmpty);
    lines.add(
        server
            ? "It runs as the service " + name + ", and keeps its data in /var/lib/" + name + "."
            : "It installs " + String.join(", ", edition.product().commands()) + ".");
    var text = new StringJoiner("\n ").add(lines.remove(0));
    lines.forEach(
        line -> text.add(line.replaceAll("(.{1," + WIDTH + "})(?: |$)", "$1\n ").strip()));
    return text.toString();
  }

  private List<Packed> files(Platform platform, Shelf shelf) throws IOException {
    var documents = new ArrayList<>(edition.documents());
    documents.removeIf(document -> !isReadme(document));
    documents.add(shelf.notices(platform));
    documents.add(Packed.file("changelog.gz", gzipped(changelog().getBytes(UTF_8))));
    documents.add(Packed.file("copyright", copyright()));
    var files = new ArrayList<Packed>();
    files.addAll(
        Packed.under("usr/bin", edition.linkedCommands(platform, shelf.plainExecutable(platform))));
    files.addAll(Packed.under("usr/share/doc/" + name, documents));
    for (Packed page : Packed.under("usr/share/man", edition.manuals())) {
      files.add(
          page.name().endsWith(".gz")
              ? page
              : Packed.file(page.name() + ".gz", gzipped(page.content().readAll())));
    }
    if (shelf.isServer()) {
      files.add(Packed.text("usr/lib/systemd/system/" + name + ".service", serverFile("unit.txt")));
    }
    return files;
  }

  private static boolean isReadme(Packed document) {
    return document.name().toLowerCase(Locale.ROOT).startsWith("readme");
  }

  private Content copyright() throws IOException {
    String license = Objects.requireNonNullElse(edition.metadata().license(), "not stated");
    var text = new StringBuilder("Maintainer: " + maintainer + "\nLicence: " + license + "\n");
    text.append("The software that it contains is listed in " + Shelf.NOTICES + ".\n");
    if (license.matches("Apache-2\\.0|L?GPL-.*")) {
      // Debian keeps one copy of these for all packages.
      String common = license.replaceFirst("(?<=GPL-\\d)\\.0.*|-o(nly|r-later)$", "");
      text.append("Its terms are in /usr/share/common-licenses/" + common + ".\n");
    } else {
      for (Packed document : edition.documents()) {
        text.append(
            isReadme(document) ? "" : "\n" + new String(document.content().readAll(), UTF_8));
      }
    }
    return Content.of(text.toString().getBytes(UTF_8));
  }

  private String changelog() {
    return (name + " (" + version() + ") stable; urgency=medium\n\n")
        + ("  * Version " + edition.version() + ".\n\n")
        + (" -- " + maintainer + "  Sat, 01 Jan 2000 00:00:00 +0000\n");
  }

  /** As Debian's policy wants its documents. */
  private static Content gzipped(byte[] plain) throws IOException {
    var gzip = new GzipParameters();
    gzip.setCompressionLevel(Deflater.BEST_COMPRESSION);
    var bytes = new ByteArrayOutputStream();
    try (var out = new GzipCompressorOutputStream(bytes, gzip)) {
      out.write(plain);
    }
    return Content.of(bytes.toByteArray());
  }

  private String serverFile(String template) {
    // By Debian's policy the underscore keeps a package's user apart from people's.
    String user = "_" + name.replaceAll("[+.]", "-");
    return Texts.template(
        template,
        Map.of(
            "NAME", name,
            "USER", user.substring(0, Math.min(user.length(), LONGEST_USER)),
            "PROGRAM", edition.product().commands().get(0),
            // To systemd a percent sign starts a specifier, and a last backslash joins two lines.
            "DESCRIPTION",
                Texts.oneLine(edition.description())
                    .replace("%", "%%")
                    .replaceAll("[\\\\ ]+$", "")));
  }
}
