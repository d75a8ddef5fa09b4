package jpkg.internal.fetch;

import java.io.IOException;
import java.net.UnknownHostException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.security.cert.CertPathBuilderException;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import org.jspecify.annotations.Nullable;

/** Words for the failures whose own message is no more than a name. */
public final class ErrorText {
  private ErrorText() {}

  public static String describe(IOException e) {
    if (e instanceof UnknownHostException) {
      return "unknown host " + e.getMessage();
    } else if (e instanceof AccessDeniedException) {
      return "permission denied";
    } else if (e instanceof NoSuchFileException) {
      return "no such file";
    } else if (e instanceof FileAlreadyExistsException) {
      return e.getMessage() + " is in the way";
    }
    return e.getMessage() != null ? e.getMessage() : e.getClass().getSimpleName();
  }

  /** Why a request got no answer. */
  static String unanswered(IOException failure, @Nullable ProxyServer proxy) {
    String way = proxy == null ? "" : ", by way of " + proxy;
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof CertPathBuilderException) {
        return "its certificate is from an unknown authority (name yours in NODE_EXTRA_CA_CERTS)"
            + way;
      }
    }
    return describe(failure)
            .replace("SOCKS : authentication failed", "the SOCKS proxy refused the login")
        + way;
  }

  static Failure checksum(String what, String expected, String actual, String fix) {
    return new Failure(
        DiagnosticId.CHECKSUM_MISMATCH,
        "the checksum of " + what + " is " + actual + ", but should be " + expected,
        fix);
  }
}
