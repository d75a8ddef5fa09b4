package jpkg.internal.release;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import jpkg.internal.fetch.Platform;
import jpkg.internal.format.container.ReleaseMark;
import jpkg.internal.model.ReleaseFormat;

/** A manifest for a bucket, which installs from the release's zip files. */
final class Scoop {
  private Scoop() {}

  static Artifact of(Edition edition, Downloads downloads) {
    List<Platform> platforms = edition.platformsFor(ReleaseFormat.SCOOP, Platform.Os.WINDOWS);
    return Artifact.text(
        edition.name() + ".json",
        ReleaseFormat.SCOOP.toString(),
        null,
        shelf -> manifest(edition, platforms, downloads, shelf));
  }

  private static String manifest(
      Edition edition, List<Platform> platforms, Downloads downloads, Shelf shelf) {
    var architectures = new TreeMap<String, Object>();
    for (Platform platform : platforms) {
      String file = edition.download(platform);
      architectures.put(
          platform.arch() == Platform.Arch.X64 ? "64bit" : "arm64",
          Texts.fields("url", downloads.of(file), "hash", shelf.sha256(file)));
    }
    String program = edition.program(platforms.get(0));
    var shims = new ArrayList<Object>();
    for (String command : edition.product().commands()) {
      shims.add(
          edition.otherCommands().isEmpty()
              ? program
              : List.of(program, command, Edition.COMMAND_FLAG + command));
    }
    return Texts.json(
        Texts.fields(
            "##", ReleaseMark.COMMENT,
            "version", edition.version(),
            "description", edition.description(),
            "homepage", downloads.homepage(edition),
            "license", Objects.requireNonNullElse(edition.metadata().license(), "Unknown"),
            "architecture", architectures,
            "bin", shims));
  }
}
