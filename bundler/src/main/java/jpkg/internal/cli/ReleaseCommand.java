package jpkg.internal.cli;

import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Stream;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.model.Archiving;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Credits;
import jpkg.internal.model.ReleaseFormat;
import jpkg.internal.model.ReleaseRequest;
import jpkg.internal.pipeline.Pipeline;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code jpkg release}. */
final class ReleaseCommand implements Command {
  private static final Flag FORMATS =
      Flag.choices(
          "--formats",
          "FORMAT",
          Stream.of(ReleaseFormat.values()).map(ReleaseFormat::toString).toList(),
          "More to make: ${COMPLETION-CANDIDATES}.");
  private static final Flag DOWNLOAD_URL =
      text(
          "--download-url",
          "URL",
          "Where the files will be published. Default: the repository's GitHub release.");
  private static final Flag BASE_IMAGE =
      text("--base-image", "REF", "For oci: an image in a registry, or tar://FILE.");
  private static final Flag DESCRIPTION = text("--description", "TEXT", "Beats the app's own.");
  private static final Flag LICENSE = text("--license", "SPDX", "Beats the app's own.");
  private static final Flag HOMEPAGE = text("--homepage", "URL", "Beats the app's own.");
  private static final Flag MAINTAINER =
      text("--maintainer", "TEXT", "As Name <mail>. Default: the app's author.");
  private static final Flag KEY_STORE =
      Flag.of(
          "--sign-keystore",
          Flag.Shape.PATH,
          "STORE",
          "Sign Windows executables with this key store. JPKG_SIGN_PASSWORD holds its password.");
  private static final Flag STORE_TYPE =
      text("--sign-storetype", "TYPE", "For a token or a service: one of jsign's types.");
  private static final Flag ALIAS =
      text("--sign-alias", "NAME", "Which key, if the store has several.");
  private static final Flag CERTIFICATE =
      Flag.of(
          "--sign-certificate", Flag.Shape.PATH, "FILE", "The key's chain, if the store lacks it.");
  private static final Flag TIMESTAMP_URL =
      text("--timestamp-url", "URL", "The RFC 3161 server that dates the signature.");

  private static Flag text(String name, String label, String help) {
    return Flag.of(name, Flag.Shape.TEXT, label, help);
  }

  @Override
  public CommandSpec spec() {
    CommandSpec spec =
        BuildCommand.spec(
            "release",
            List.of(
                FORMATS,
                DOWNLOAD_URL,
                BASE_IMAGE,
                DESCRIPTION,
                LICENSE,
                HOMEPAGE,
                MAINTAINER,
                KEY_STORE,
                STORE_TYPE,
                ALIAS,
                CERTIFICATE,
                TIMESTAMP_URL));
    spec.usageMessage()
        .description(
            "Write all that an app's users install from into --out-path.",
            "The default targets are Linux and macOS on x64 and arm64, and Windows on x64.");
    return spec;
  }

  @Override
  public int run(ParseResult arguments, Console console) throws IOException {
    return BuildCommand.run(
        arguments,
        console,
        (request, reporter) ->
            Pipeline.standard().release(request, read(arguments, request), reporter));
  }

  private static ReleaseRequest read(ParseResult arguments, BuildRequest request) {
    List<String> named = FlagOptions.values(arguments, FORMATS);
    var formats = EnumSet.allOf(ReleaseFormat.class);
    formats.removeIf(format -> !named.contains(format.toString()));
    if (request.archive() == Archiving.XZ) {
      formats.add(ReleaseFormat.TAR_XZ);
    }
    String certificate = value(arguments, CERTIFICATE);
    var signing =
        new ReleaseRequest.Signing(
            value(arguments, KEY_STORE),
            value(arguments, STORE_TYPE),
            value(arguments, ALIAS),
            certificate == null ? null : request.folder().resolve(certificate),
            value(arguments, TIMESTAMP_URL));
    boolean signs = signing.keyStore() != null || signing.storeType() != null;
    for (Flag flag : List.of(ALIAS, CERTIFICATE, TIMESTAMP_URL)) {
      if (!signs && FlagOptions.isSet(arguments, flag)) {
        throw new Failure(
            DiagnosticId.USAGE, flag + " needs a key to sign with", "Add " + KEY_STORE + ".");
      }
    }
    return new ReleaseRequest(
        formats,
        value(arguments, DOWNLOAD_URL),
        value(arguments, BASE_IMAGE),
        new Credits(
            value(arguments, DESCRIPTION),
            value(arguments, LICENSE),
            value(arguments, HOMEPAGE),
            value(arguments, MAINTAINER),
            null),
        signs ? signing : null);
  }

  private static @Nullable String value(ParseResult arguments, Flag flag) {
    return FlagOptions.values(arguments, flag).stream().findFirst().orElse(null);
  }
}
