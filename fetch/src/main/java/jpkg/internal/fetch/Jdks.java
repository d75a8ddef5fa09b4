package jpkg.internal.fetch;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import org.jspecify.annotations.Nullable;

/**
 * Finds the JDKs of a build. One on this machine sets the version and runs jlink; the others come
 * from the user or from Adoptium.
 */
public final class Jdks {
  /** The version for a machine that has no JDK at all. */
  static final String PINNED = "25.0.3";

  private final FetchSettings settings;
  private final FetchListener listener;
  private final Map<Platform, Jdk> supplied = new HashMap<>();
  private final @Nullable Jdk local;
  private final String version;

  /**
   * Downloads nothing.
   *
   * @param given the JDKs that the user has named
   * @param runningHome the Java that runs jpkg, which may be a mere runtime
   */
  public Jdks(FetchSettings settings, FetchListener listener, List<Path> given, Path runningHome)
      throws IOException {
    this.settings = settings;
    this.listener = listener;
    List<Jdk> candidates = new ArrayList<>();
    for (Path place : given) {
      Jdk jdk = supply(place);
      Jdk earlier = supplied.putIfAbsent(jdk.platform(), jdk);
      if (earlier != null && !earlier.equals(jdk)) {
        throw unusable(
            place, earlier.home() + " serves " + jdk.platform() + " too", "Name only one.");
      }
      candidates.add(jdk);
    }
    String suppliedVersion = candidates.isEmpty() ? null : candidates.get(0).version();
    for (Path place : usualPlaces(runningHome)) {
      Jdk.at(place).ifPresent(candidates::add);
    }
    candidates.removeIf(jdk -> !jdk.canLink() || jdk.defect().isPresent());
    local =
        candidates.stream()
            .filter(jdk -> suppliedVersion == null || jdk.feature() == Jdk.feature(suppliedVersion))
            .findFirst()
            .orElse(candidates.isEmpty() ? null : candidates.get(0));
    version = local != null ? local.version() : Objects.requireNonNullElse(suppliedVersion, PINNED);
    for (Jdk jdk : supplied.values()) {
      if (jdk.feature() != Jdk.feature(version)) {
        throw unusable(
            jdk.home(),
            "it is Java " + jdk.version() + ", and jlink here is Java " + version,
            "Use JDKs of one version: name this machine's with JAVA_HOME or another --runtime.");
      }
    }
  }

  /** Tells the JDKs that {@code --runtime} may name from a Node binary. */
  public static boolean mayBeJdk(Path place) {
    return Files.isDirectory(place)
        || isArchive(place)
        || String.valueOf(place.getFileName()).matches("(?i)java(\\.exe)?");
  }

  /** The version that {@link #resolve} will give. */
  public String version(Platform platform) {
    Jdk jdk = supplied.get(platform);
    return jdk != null ? jdk.version() : version;
  }

  /** The JDK whose modules make the platform's runtime. */
  public Jdk resolve(Platform platform) throws IOException {
    Jdk jdk = supplied.get(platform);
    if (jdk != null) {
      return jdk;
    }
    return platform.isHost() ? linker() : adoptium().modules(version, platform);
  }

  /** The JDK whose programs run on this machine. */
  public Jdk linker() throws IOException {
    return local != null ? local : adoptium().jdk(version, Platform.host());
  }

  /** The JDK whose jlink accepts the modules that {@link #resolve} gives. */
  public Jdk linkerFor(Platform platform) throws IOException {
    Jdk linker = linker();
    boolean getsTemurin = !platform.isHost() && !supplied.containsKey(platform);
    return getsTemurin && linker.feature() >= Jdk.FIRST_TIED_TO_VENDOR && !linker.isTemurin()
        ? adoptium().jdk(version, Platform.host())
        : linker;
  }

  private Adoptium adoptium() {
    return new Adoptium(settings, listener);
  }

  private List<Path> usualPlaces(Path runningHome) {
    var places = new ArrayList<Path>();
    String named = settings.variable("JAVA_HOME");
    if (named != null) {
      places.add(Path.of(named.replace("\"", "")));
    }
    places.add(runningHome);
    settings.findProgram("jlink", ".exe").ifPresent(places::add);
    settings.findProgram("java", ".exe").ifPresent(places::add);
    return places;
  }

  private Jdk supply(Path place) throws IOException {
    String fix = "Name the folder or the archive of a full JDK, 17 or later.";
    if (!Files.exists(place)) {
      throw unusable(place, "there is no such file", fix);
    }
    Jdk jdk =
        Jdk.at(isArchive(place) ? unpacked(place) : place)
            .orElseThrow(
                () ->
                    unusable(place, "it has no release file that names a supported platform", fix));
    Optional<String> defect = jdk.defect();
    if (defect.isPresent()) {
      throw unusable(
          place, defect.get(), fix + " If its jmods come apart from it, put them in it.");
    }
    return jdk;
  }

  private Path unpacked(Path archive) throws IOException {
    Path folder =
        settings.cache().runtimes().resolve("jdk-" + Digests.key(Digests.sha256(archive)));
    return new CacheEntry(folder, listener)
        .ensure((files, scratch) -> Archives.unpack(archive, files, member -> true));
  }

  private static boolean isArchive(Path place) {
    return !Files.isDirectory(place)
        && String.valueOf(place.getFileName()).matches(".*\\.(zip|tgz|tar\\.gz)");
  }

  private static Failure unusable(Path place, String why, String fix) {
    return new Failure(DiagnosticId.UNUSABLE_JDK, "can't use " + place + " as a JDK: " + why, fix);
  }
}
