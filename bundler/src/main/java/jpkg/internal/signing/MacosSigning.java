package jpkg.internal.signing;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.fetch.ServiceClient;
import jpkg.internal.format.CodeClaims;
import jpkg.internal.format.FormatException;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Entitlement;
import jpkg.internal.model.Fetching;
import jpkg.internal.model.Options;
import jpkg.internal.model.Reporter;
import jpkg.internal.model.Shipment;
import org.jspecify.annotations.Nullable;

/** Signs macOS executables with a Developer ID, and has them notarized if the user asks. */
final class MacosSigning {
  private static final String APPLES_CLOCK = "http://timestamp.apple.com/ts01";

  private final String identifier;
  private final List<String> askedEntitlements;
  private final AppleCms signer;
  private final @Nullable Notary notary;

  /** Tries the keys and the servers at once, so that a fault in them costs no build. */
  MacosSigning(BuildRequest request, String identifier, boolean notarizes, Reporter reporter)
      throws IOException {
    this.identifier = identifier;
    askedEntitlements = request.list(Options.MACOS_ENTITLEMENTS);
    var id =
        DeveloperId.open(
            Objects.requireNonNull(request.get(Options.MACOS_KEY_STORE)),
            request.environment().getOrDefault(DeveloperId.PASSWORD, ""));
    TimestampServer clock =
        TimestampServer.choose(request, Options.MACOS_TIMESTAMP_URL, APPLES_CLOCK, reporter);
    signer = new AppleCms(id, clock);
    notary =
        notarizes
            ? new Notary(request, notaryServer(request), Notary.Patience.USUAL, reporter)
            : null;
    if (!id.isApples()) {
      reporter.report(
          Finding.note(
              DiagnosticId.GATEKEEPER_BLOCKS,
              notApples() + ", so Gatekeeper blocks a downloaded copy",
              ""));
    } else if (notary == null) {
      reporter.report(
          Finding.note(
              DiagnosticId.GATEKEEPER_BLOCKS,
              "the macOS executables are signed but not notarized, so Gatekeeper blocks a downloaded copy",
              "Add --notary-key, --notary-key-id and --notary-issuer."));
    }
    if (!request.isOn(Options.DRY_RUN)) {
      if (clock != null) {
        clock.check();
      }
      if (notary != null) {
        notary.check();
      }
    }
  }

  private URI notaryServer(BuildRequest request) throws IOException {
    String other = Fetching.settings(request).variable(Notary.SERVER);
    if (other != null) {
      return ServiceClient.address(other, Notary.SERVER);
    } else if (request.isOn(Options.OFFLINE)) {
      throw Failure.usage(
          "--offline forbids asking Apple's notary", "Drop it, or " + Options.NOTARY_KEY + ".");
    } else if (signer.clock() == null) {
      throw Failure.usage(
          "Apple's notary takes no signature without a timestamp",
          "Drop " + Options.MACOS_TIMESTAMP_URL + ".");
    } else if (askedEntitlements.contains(Entitlement.DEBUGGABLE)) {
      throw Failure.usage(
          "Apple's notary takes no program with " + Entitlement.DEBUGGABLE,
          "Drop it from " + Options.MACOS_ENTITLEMENTS + ".");
    } else if (!signer.id().isApples()) {
      throw new Failure(
          DiagnosticId.NOTARIZATION_FAILED,
          notApples() + ", so its notary would refuse the signature",
          "Sign with a \"Developer ID Application\" certificate, or drop "
              + Options.NOTARY_KEY
              + ".");
    }
    return NotaryApi.APPLE;
  }

  private String notApples() {
    return "Apple didn't issue the certificate \"" + signer.id().name() + "\"";
  }

  /** Signs in place. {@code name} is what the file will be called. */
  Notary.Program sign(String name, Path file, Shipment shipment) throws IOException {
    var claims =
        new CodeClaims(
            identifier, signer.id().team(), AppEntitlements.of(shipment, askedEntitlements));
    try {
      return new Notary.Program(name, file, HexFormat.of().formatHex(signer.sign(file, claims)));
    } catch (FormatException e) {
      throw new Failure(
          DiagnosticId.SIGNING_FAILED,
          name + " can't be signed: " + e.getMessage(),
          "If a postBuild hook changes the file, it must leave a signed program for one CPU.");
    }
  }

  void notarize(List<Notary.Program> programs) throws IOException {
    if (notary != null) {
      notary.notarize(identifier, programs);
    }
  }
}
