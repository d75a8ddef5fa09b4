package jpkg.internal.fetch;

import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Finding;

/** Hears of slow work and of warnings, possibly from several threads at once. */
public interface FetchListener {
  FetchListener SILENT = new FetchListener() {};

  /** A step begins. {@code what} is a phrase such as "Downloading node-v24.18.1-win-x64.zip". */
  default void started(String what) {}

  /** Bytes so far, of a total that is -1 when unknown. Not every step reports them. */
  default void progress(String what, long done, long total) {}

  /** The step has ended, well or not. */
  default void finished(String what) {}

  default void warning(DiagnosticId id, String cause, String fix) {}

  /** A note that takes the place of any earlier one with its id. */
  default void restate(Finding note) {}
}
