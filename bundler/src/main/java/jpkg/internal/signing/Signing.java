package jpkg.internal.signing;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.fetch.Platform;
import jpkg.internal.fetch.Platform.Os;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.BuildTarget;
import jpkg.internal.model.Option;
import jpkg.internal.model.Options;
import jpkg.internal.model.Product;
import jpkg.internal.model.Reporter;
import jpkg.internal.model.Shipment;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The signatures that a build gives its executables. Keys in the configuration turn them on only in
 * a release, so that everyday builds need no password.
 */
public final class Signing {
  private static final List<Option<?>> WINDOWS_KEY = List.of(Options.KEY_STORE, Options.STORE_TYPE);
  private static final List<Option<?>> MACOS_KEY = List.of(Options.MACOS_KEY_STORE);
  private static final List<Option<?>> NOTARY_KEY = List.of(Options.NOTARY_KEY);

  private final BuildRequest given;
  private final BuildRequest request;
  private final List<BuildTarget> targets;
  private final Reporter reporter;
  private final @Nullable Authenticode windows;
  private final @Nullable MacosSigning macos;
  private final Map<String, Notary.Program> signedForMacos = new ConcurrentSkipListMap<>();

  /**
   * Refuses flags that don't fit together, and keys that don't work.
   *
   * @param given the request before the configuration has added to it
   */
  public Signing(
      BuildRequest given,
      BuildRequest request,
      List<BuildTarget> targets,
      IOSupplier<Product> product,
      Reporter reporter)
      throws IOException {
    this.given = given;
    this.request = request;
    this.targets = targets;
    this.reporter = reporter;
    requireKey(WINDOWS_KEY, Options.KEY_ALIAS, Options.CERTIFICATE, Options.TIMESTAMP_URL);
    requireKey(
        MACOS_KEY, Options.MACOS_TIMESTAMP_URL, Options.MACOS_ENTITLEMENTS, Options.NOTARY_KEY);
    requireKey(NOTARY_KEY, Options.NOTARY_KEY_ID, Options.NOTARY_ISSUER, Options.NOTARY_SUBMISSION);
    boolean signsWindows = signs(Os.WINDOWS, "win", WINDOWS_KEY);
    boolean signsMacos = signs(Os.MACOS, "macos", MACOS_KEY);
    boolean notarizes = targets(Os.MACOS) && isOn(NOTARY_KEY);
    if (notarizes) {
      for (Option<?> needed :
          List.of(Options.MACOS_KEY_STORE, Options.NOTARY_KEY_ID, Options.NOTARY_ISSUER)) {
        if (!request.has(needed)) {
          throw Failure.usage(Options.NOTARY_KEY + " needs " + needed, "Add it.");
        }
      }
    }
    windows = signsWindows ? new Authenticode(request, product.get().name(), reporter) : null;
    macos =
        signsMacos ? new MacosSigning(request, product.get().name(), notarizes, reporter) : null;
  }

  /** Signs a finished executable in place, if there is a key for its platform. */
  public void sign(Platform platform, String name, Path file, Shipment shipment)
      throws IOException {
    String step = "Signing " + name;
    if (windows != null && platform.os() == Os.WINDOWS) {
      reporter.listener().onProgress(step, 0, -1);
      windows.sign(name, file);
    } else if (macos != null && platform.os() == Os.MACOS) {
      reporter.listener().onProgress(step, 0, -1);
      signedForMacos.put(name, macos.sign(name, file, shipment));
    } else {
      return;
    }
    reporter.listener().onProgress(step, 0, 0);
  }

  /** Waits for the notary's verdict on what has been signed, if the user asks for one. */
  public void notarize() throws IOException {
    if (macos != null) {
      macos.notarize(List.copyOf(signedForMacos.values()));
    }
  }

  private void requireKey(List<Option<?>> key, Option<?>... details) {
    for (Option<?> detail : details) {
      if (given.has(detail) && !isOn(key)) {
        throw Failure.usage(detail + " needs a key to sign with", "Add " + key.get(0) + ".");
      }
    }
  }

  private boolean signs(Os os, String targetName, List<Option<?>> key) {
    if (!targets(os)) {
      key.stream()
          .filter(given::has)
          .findFirst()
          .ifPresent(
              flag -> {
                throw Failure.usage(
                    flag + " has no executable to sign",
                    "Add " + targetName + " to --targets, or drop the flag.");
              });
      return false;
    } else if (!isOn(key) && key.stream().anyMatch(request::has)) {
      reporter.report(
          Finding.note(
              DiagnosticId.NOT_SIGNED,
              "the configuration's key for " + targetName + " signs only in `jpkg release`",
              "To sign this build, add " + key.get(0) + "."));
    }
    return isOn(key);
  }

  private boolean targets(Os os) {
    return targets.stream().anyMatch(target -> target.platform().os() == os);
  }

  private boolean isOn(List<Option<?>> key) {
    return key.stream().anyMatch((request.forRelease() ? request : given)::has);
  }
}
