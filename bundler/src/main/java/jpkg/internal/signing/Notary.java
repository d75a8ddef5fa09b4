package jpkg.internal.signing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.zip.Deflater;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.fetch.Digests;
import jpkg.internal.fetch.FetchSettings;
import jpkg.internal.fetch.ServiceClient;
import jpkg.internal.format.ScanCache;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Fetching;
import jpkg.internal.model.Options;
import jpkg.internal.model.ProgressListener;
import jpkg.internal.model.Reporter;
import jpkg.internal.signing.NotaryApi.Fault;
import jpkg.internal.signing.NotaryApi.Submission;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Has signed executables notarized. Apple keeps the ticket under the hash of each one's code
 * directory, so no byte changes, and a verdict also holds for the same files built again.
 */
final class Notary {
  static final String SERVER = "JPKG_NOTARY_URL";

  /** A signed executable, wherever it lies for now. */
  record Program(String name, Path file, String directoryHash) {}

  /** How long it waits: between two requests at first, and in all. */
  record Patience(Duration firstPause, Duration limit) {
    static final Patience USUAL = new Patience(Duration.ofMillis(500), Duration.ofHours(1));
  }

  private static final int LONGEST_PAUSE_FACTOR = 32;

  private final NotaryApi api;
  private final Patience patience;
  private final ScanCache pending;
  private final @Nullable String resumed;
  private final boolean repeats;
  private final ProgressListener progress;

  Notary(BuildRequest request, URI server, Patience patience, Reporter reporter)
      throws IOException {
    var key =
        new NotaryKey(
            Objects.requireNonNull(request.get(Options.NOTARY_KEY)),
            request.get(Options.NOTARY_KEY_ID, ""),
            request.get(Options.NOTARY_ISSUER, ""));
    FetchSettings settings = Fetching.settings(request);
    this.api =
        new NotaryApi(
            server,
            key,
            new ServiceClient(settings, Fetching.listener(reporter)),
            patience.firstPause());
    this.patience = patience;
    this.pending = new ScanCache(settings.cache().submissions());
    this.resumed = request.get(Options.NOTARY_SUBMISSION);
    // A compact executable holds the timestamp of the one inside it.
    this.repeats = !request.isOn(Options.COMPACT);
    this.progress = reporter.listener();
    if (resumed != null && !repeats) {
      throw Failure.usage(
          "signed compact executables differ with each build, so no earlier submission fits",
          "Drop " + Options.NOTARY_SUBMISSION + " to submit these.");
    }
  }

  /**
   * Stops if the notary refuses the key. Any other fault may have passed when the files are ready.
   */
  void check() throws InterruptedIOException {
    try {
      api.tryKey();
    } catch (Fault fault) {
      if (fault.refusesKey()) {
        throw failure(fault, "");
      }
    } catch (InterruptedException e) {
      throw new InterruptedIOException("the build was interrupted");
    }
  }

  /** Returns only if the notary has accepted them all. They make one submission. */
  void notarize(String appName, List<Program> programs) throws IOException {
    String hashes = programs.stream().map(Program::directoryHash).sorted().collect(joining());
    String name = appName.replaceAll("[^\\w.-]", "_") + "-" + Digests.key(hashes) + ".zip";
    String record = Digests.key(api.account() + name);
    String id = resumed != null ? resumed : new String(pending.read(record), UTF_8);
    try {
      if (!canResume(id, name)) {
        id = "";
        id = submit(name, programs);
        pending.write(record, id.getBytes(UTF_8));
      }
      progress.onNews(
          "Waiting for the notary's verdict on submission " + id + ". " + howToResume(id));
      String verdict = await(id);
      pending.remove(record);
      if (!verdict.equals("Accepted")) {
        throw refusal(id, verdict);
      }
      progress.onNews(
          "The notary accepted "
              + programs.stream().map(Program::name).collect(joining(" and "))
              + ".");
    } catch (Fault fault) {
      throw failure(fault, id);
    } catch (InterruptedException e) {
      throw new Failure(
          DiagnosticId.NOTARIZATION_FAILED, "notarization was interrupted", howToResume(id));
    }
  }

  private boolean canResume(String id, String name) throws Fault, InterruptedException {
    Submission earlier = id.isEmpty() ? null : findIfKnown(id);
    boolean fits = earlier != null && name.equals(Objects.requireNonNullElse(earlier.name(), name));
    if (resumed != null && !fits) {
      throw new Failure(
          DiagnosticId.NOTARIZATION_FAILED,
          earlier == null
              ? "the notary knows no submission " + id
              : "submission " + id + " was of other files than these",
          "Drop " + Options.NOTARY_SUBMISSION + " to submit these.");
    }
    return fits;
  }

  private @Nullable Submission findIfKnown(String id) throws Fault, InterruptedException {
    try {
      return api.find(id);
    } catch (Fault fault) {
      if (fault.status == 404) {
        return null;
      }
      throw fault;
    }
  }

  private String submit(String name, List<Program> programs)
      throws IOException, Fault, InterruptedException {
    String step = "Uploading to the notary";
    progress.onProgress(step, 0, -1);
    Path zip = Files.createTempFile("jpkg-notary", ".zip");
    try {
      try (var out = new ZipArchiveOutputStream(zip)) {
        out.setLevel(Deflater.BEST_SPEED);
        for (Program program : programs) {
          var entry = new ZipArchiveEntry(program.name());
          entry.setUnixMode(0100755);
          out.putArchiveEntry(entry);
          Files.copy(program.file(), out);
          out.closeArchiveEntry();
        }
      }
      return api.submit(name, zip);
    } finally {
      Files.delete(zip);
      progress.onProgress(step, 0, 0);
    }
  }

  private String await(String id) throws Fault, InterruptedException {
    Instant end = Instant.now().plus(patience.limit());
    for (int factor = 1; ; factor = Math.min(2 * factor, LONGEST_PAUSE_FACTOR)) {
      // A new submission may be unknown for a moment.
      Submission submission = factor < LONGEST_PAUSE_FACTOR ? findIfKnown(id) : api.find(id);
      if (submission != null && !submission.isInProgress()) {
        return submission.status();
      } else if (Instant.now().isAfter(end)) {
        throw new Failure(
            DiagnosticId.NOTARIZATION_FAILED,
            "the notary has no verdict on submission "
                + id
                + " after "
                + patience.limit().toMinutes()
                + " minutes",
            "A team's first submissions can take days. " + howToResume(id));
      }
      Thread.sleep(patience.firstPause().toMillis() * factor);
    }
  }

  private Failure refusal(String id, String verdict) throws InterruptedException {
    String reasons;
    try {
      reasons = String.join("\n", NotaryLog.lines(api.log(id)));
    } catch (Fault | Failure fault) {
      reasons =
          "Its log can't be read: "
              + fault.getMessage()
              + ". Try `xcrun notarytool log "
              + id
              + "`.";
    }
    return new Failure(
        DiagnosticId.NOTARIZATION_FAILED,
        "the notary refused submission " + id + " as " + verdict,
        reasons);
  }

  private Failure failure(Fault fault, String id) {
    return fault.refusesKey()
        ? new Failure(
            DiagnosticId.NOTARIZATION_FAILED,
            "the notary refuses the API key: " + fault.getMessage(),
            "Check --notary-key-id, --notary-issuer and this machine's clock, and that your team has accepted Apple's agreements.\n"
                + howToResume(id))
        : new Failure(
            DiagnosticId.NOTARIZATION_FAILED,
            "the notary failed: " + fault.getMessage(),
            "Check the network and HTTPS_PROXY. " + howToResume(id));
  }

  private String howToResume(String id) {
    if (!repeats && !id.isEmpty()) {
      return "With " + Options.COMPACT + ", another run makes a new submission.";
    }
    return id.isEmpty()
        ? "Then try again."
        : "To resume the wait, run the same command again; on another machine, add "
            + Options.NOTARY_SUBMISSION
            + " "
            + id
            + ".";
  }
}
