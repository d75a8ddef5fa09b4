package jpkg.internal.release;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import jpkg.internal.fetch.Platform;
import jpkg.internal.model.ReleaseFormat;

/** {@code install.sh} and {@code install.ps1}. Each holds the checksums of what it may fetch. */
final class Installers {
  private Installers() {}

  static List<Artifact> of(Edition edition, Downloads downloads) {
    String format = ReleaseFormat.INSTALLER.toString();
    List<Platform> unix =
        edition.platforms().stream().filter(it -> it.os() != Platform.Os.WINDOWS).toList();
    var scripts = new ArrayList<Artifact>();
    if (!unix.isEmpty()) {
      scripts.add(
          Artifact.text(
              "install.sh",
              format,
              null,
              shelf -> script("install.sh", Texts::shell, edition, unix, downloads, shelf)));
    }
    scripts.add(
        Artifact.text(
            "install.ps1",
            format,
            null,
            shelf ->
                script(
                    "install.ps1",
                    Texts::powerShell,
                    edition,
                    edition.platforms(),
                    downloads,
                    shelf)));
    return scripts;
  }

  private static String script(
      String template,
      UnaryOperator<String> quote,
      Edition edition,
      List<Platform> platforms,
      Downloads downloads,
      Shelf shelf) {
    var builds = new StringJoiner("\n", "\n", "\n");
    for (Platform platform : platforms) {
      String file = edition.download(platform);
      builds.add(platform + " " + shelf.sha256(file) + " " + downloads.of(file));
    }
    return Texts.template(
        template,
        Map.of(
            "TITLE", quote.apply(edition.name() + " " + edition.version()),
            "COMMANDS", quote.apply(String.join(" ", edition.product().commands())),
            "BUILDS", quote.apply(builds.toString())));
  }
}
