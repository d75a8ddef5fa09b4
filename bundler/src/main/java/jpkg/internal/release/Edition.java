package jpkg.internal.release;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.fetch.Platform;
import jpkg.internal.model.AppVersion;
import jpkg.internal.model.PackageMetadata;
import jpkg.internal.model.Product;
import jpkg.internal.model.ReleaseFormat;
import jpkg.internal.model.Repositories;
import jpkg.internal.resolve.PackageJson;
import jpkg.internal.vfs.Content;
import org.jspecify.annotations.Nullable;

/**
 * One version of an app, for some platforms: what all formats of a release are made from.
 *
 * @param documents its licence and its README
 */
record Edition(
    Product product,
    String version,
    PackageMetadata metadata,
    List<Platform> platforms,
    List<Packed> documents) {

  /** How a shim that can't start the executable under another name says which command it is. */
  static final String COMMAND_FLAG = "--jpkg-command=";

  private static final String LICENCE = "(un)?licen[sc]e|copying";
  private static final Pattern MAN_PAGE = Pattern.compile("\\w[\\w.+-]*\\.([1-9])[a-z]*(\\.gz)?");

  static Edition of(Product product, PackageMetadata stated, List<Platform> platforms)
      throws IOException {
    String version = product.version();
    if (version == null) {
      throw new Failure(
          DiagnosticId.MISSING_FIELD,
          "the app has no version",
          "Give it one in package.json or the jar's manifest, or with --app-version.");
    }
    AppVersion.requirePlain(version);
    return new Edition(
        product, version, stated.or(product.metadata()), platforms, documentsOf(product));
  }

  /** A member of a workspace is under the repository's licence, unless it has or names another. */
  private static List<Packed> documentsOf(Product product) throws IOException {
    Path folder = product.folder();
    var documents = new ArrayList<>(documentsIn(folder, "readme|notice|" + LICENCE));
    Path top = folder == null ? null : Repositories.topAbove(folder);
    String own = product.metadata().license();
    boolean isShared =
        top != null
            && (own == null
                || (!own.matches("UNLICENSED|SEE .*")
                    && own.equals(Objects.toString(PackageJson.readIfSound(top).license(), own))));
    if (isShared && documentsIn(folder, LICENCE).isEmpty()) {
      documents.addAll(documentsIn(top, LICENCE));
    }
    documents.sort(Comparator.comparing(Packed::name));
    return documents;
  }

  private static List<Packed> documentsIn(@Nullable Path folder, String stems) throws IOException {
    var documents = new ArrayList<Packed>();
    try (Stream<Path> files = folder == null ? Stream.empty() : Files.list(folder)) {
      for (Path file : files.toList()) {
        String name = String.valueOf(file.getFileName());
        if (name.matches("(?i)(" + stems + ")(-[^.]*)?(\\.(md|markdown|rst|txt))?")
            && Files.isRegularFile(file)) {
          documents.add(Packed.file(name, Content.of(file)));
        }
      }
    }
    return documents;
  }

  /** Its man pages, as in {@code man1/app.1}. Like npm, it passes over those that aren't there. */
  List<Packed> manuals() throws IOException {
    var pages = new TreeMap<String, Packed>();
    for (Path named : product.npm() == null ? List.<Path>of() : product.npm().manuals()) {
      try (Stream<Path> files = Files.exists(named) ? Files.walk(named) : Stream.empty()) {
        for (Path file : files.toList()) {
          Matcher page = MAN_PAGE.matcher(String.valueOf(file.getFileName()));
          if (page.matches() && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
            String name = "man" + page.group(1) + "/" + page.group();
            pages.put(name, Packed.file(name, Content.of(file)));
          }
        }
      }
    }
    return List.copyOf(pages.values());
  }

  String name() {
    return product.name();
  }

  String description() {
    return Objects.requireNonNullElse(metadata.description(), name() + " " + version);
  }

  /** How the names of a platform's files start. */
  String stem(Platform platform) {
    return name() + "-" + version + "-" + platform;
  }

  /** The archive that installers fetch. */
  String download(Platform platform) {
    return stem(platform) + "." + Archiver.usualFormat(platform);
  }

  /** What the executable is called once it is installed. */
  String program(Platform platform) {
    return product.commands().get(0) + platform.executableSuffix();
  }

  List<String> otherCommands() {
    return product.commands().subList(1, product.commands().size());
  }

  /** The executable, and a link for each further command. */
  List<Packed> linkedCommands(Platform platform, Content executable) {
    var entries = new ArrayList<>(List.of(Packed.program(program(platform), executable)));
    otherCommands().forEach(command -> entries.add(Packed.link(command, program(platform))));
    return entries;
  }

  /** The platforms with one of these systems. A format that would have none can't be made. */
  List<Platform> platformsFor(ReleaseFormat format, Platform.Os... systems) {
    List<Platform> found =
        platforms.stream().filter(it -> Set.of(systems).contains(it.os())).toList();
    if (found.isEmpty()) {
      throw Failure.usage(
          "no target suits the format " + format,
          "Add " + systems[0].token() + " to --targets, or take it out of --formats.");
    }
    return found;
  }

  /** Refuses a name that a format's own tools would refuse. */
  static String requireName(String name, String pattern, ReleaseFormat format, String rule) {
    if (!name.matches(pattern)) {
      throw new Failure(
          DiagnosticId.BAD_NAME,
          "the format " + format + " can't use the name \"" + name + "\"",
          "Rename it: a name there " + rule + ".");
    }
    return name;
  }
}
