package jpkg.internal.signing;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
    boolean signsWindows = uses(WINDOWS_KEY, Os.WINDOWS);
    boolean signsMacos = uses(MACOS_KEY, Os.MACOS);
    boolean notarizes = uses(NOTARY_KEY, Os.MACOS);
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

  public boolean isFor(Platform platform) {
    return (windows != null && platform.os() == Os.WINDOWS)
        || (macos != null && platform.os() == Os.MACOS);
  }

  /** Signs, in place, a finished executable of a platform that it {@link #isFor}. */
  public void sign(Platform platform, String name, Path file, Shipment shipment)
      throws IOException {
    String step = "Signing " + name;
    reporter.listener().onProgress(step, 0, -1);
    if (platform.os() == Os.WINDOWS) {
      Objects.requireNonNull(windows).sign(name, file);
    } else {
      signedForMacos.put(name, Objects.requireNonNull(macos).sign(name, file, shipment));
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

  private boolean uses(List<Option<?>> key, Os os) {
    if (targets.stream().noneMatch(target -> target.platform().os() == os)) {
      key.stream()
          .filter(given::has)
          .findFirst()
          .ifPresent(
              flag -> {
                throw Failure.usage(
                    flag + " has no executable to sign",
                    "Add " + os.token() + " to --targets, or drop the flag.");
              });
      return false;
    } else if (!isOn(key) && key.stream().anyMatch(request::has)) {
      reporter.report(
          Finding.note(
              DiagnosticId.NOT_SIGNED,
              "the configuration's value for " + key.get(0) + " counts only in `jpkg release`",
              "To use it in this build, give the flag."));
    }
    return isOn(key);
  }

  private boolean isOn(List<Option<?>> key) {
    return key.stream().anyMatch((request.forRelease() ? request : given)::has);
  }
}
