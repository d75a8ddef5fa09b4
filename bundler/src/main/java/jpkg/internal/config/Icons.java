package jpkg.internal.config;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jpkg.api.Diagnostic;
import jpkg.api.JpkgException;
import jpkg.internal.fetch.Platform;
import jpkg.internal.format.BinaryFile;
import jpkg.internal.format.FormatException;
import jpkg.internal.format.Icon;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.BuildTarget;
import jpkg.internal.model.Flags;
import jpkg.internal.model.Reporter;
import org.jspecify.annotations.Nullable;

/** The {@code --icon} flag. */
public final class Icons {
  private Icons() {}

  /** The icon that a build asks for, if any. A bad one fails the build on every target. */
  public static @Nullable Icon of(
      BuildRequest request, List<BuildTarget> targets, Reporter reporter) throws IOException {
    var file = request.path(Flags.ICON).orElse(null);
    if (file == null) {
      return null;
    }
    if (targets.stream().noneMatch(target -> target.platform().os() == Platform.Os.WINDOWS)) {
      reporter.report(
          Diagnostic.note(
              "icon-unused", "--icon has no effect: only Windows executables hold an icon", ""));
    }
    return read(file);
  }

  static Icon read(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      throw refusal(file, "there is no such file", "Give --icon the path of an .ico file.");
    }
    try {
      return Icon.read(BinaryFile.of(file));
    } catch (FormatException e) {
      throw refusal(
          file,
          String.valueOf(e.getMessage()),
          "Save it as a Windows icon, for example with"
              + " `magick logo.png -define icon:auto-resize app.ico`.");
    }
  }

  private static JpkgException refusal(Path file, String cause, String fix) {
    return new JpkgException(
        Diagnostic.error("bad-icon", "can't use this icon: " + cause, fix).at(file.toString()));
  }
}
