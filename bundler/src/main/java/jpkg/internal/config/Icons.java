package jpkg.internal.config;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.fetch.Platform;
import jpkg.internal.format.BinaryFile;
import jpkg.internal.format.FormatException;
import jpkg.internal.format.Icon;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.BuildTarget;
import jpkg.internal.model.Options;
import jpkg.internal.model.Reporter;
import org.jspecify.annotations.Nullable;

/** The {@code --icon} flag. */
public final class Icons {
  private Icons() {}

  /** The icon that a build asks for, if any. A bad one fails the build on every target. */
  public static @Nullable Icon of(
      BuildRequest request, List<BuildTarget> targets, Reporter reporter) throws IOException {
    Path file = request.get(Options.ICON);
    if (file == null) {
      return null;
    }
    if (targets.stream().noneMatch(target -> target.platform().os() == Platform.Os.WINDOWS)) {
      reporter.report(
          Finding.note(
              DiagnosticId.ICON_UNUSED,
              "--icon has no effect: only Windows executables hold an icon",
              ""));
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

  private static Failure refusal(Path file, String cause, String fix) {
    return new Failure(
        Finding.error(DiagnosticId.BAD_ICON, "can't use this icon: " + cause, fix)
            .at(file.toString()));
  }
}
