package jpkg.internal.signing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipInputStream;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.fetch.Digests;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Dialect;
import jpkg.internal.model.Options;
import jpkg.internal.model.ProgressListener;
import jpkg.internal.model.Reporter;
import org.assertj.core.api.AbstractStringAssert;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NotaryTest {
  private static final KeyPair KEYS = Identity.publisher("EC", -1).keys();
  private static final String POLL = "GET /submissions/" + MockNotary.ID;

  private final List<String> news = new ArrayList<>();
  @TempDir Path folder;
  private MockNotary apple;
  private BuildRequest request;

  @BeforeEach
  void start() throws IOException {
    apple = new MockNotary(KEYS.getPublic());
    request =
        onMachine("one", BuildRequest.of(folder, folder, Dialect.JPKG, Map.of()))
            .with(Options.NOTARY_KEY, keyFile(KEYS))
            .with(Options.NOTARY_KEY_ID, "KEYID")
            .with(Options.NOTARY_ISSUER, "issuer");
  }

  @AfterEach
  void stop() {
    apple.close();
  }

  @Test
  void anAcceptedSubmissionHoldsTheProgram() throws IOException {
    apple.polls.addAll(List.of("In Progress", "In Progress", "Accepted"));
    notarize(request, "hash");

    assertThat(apple.requests)
        .containsExactly("POST /submissions", "PUT /bucket/prod/a b.zip", POLL, POLL, POLL);
    assertThat(apple.submitted.get("sha256").getAsString())
        .isEqualTo(HexFormat.of().formatHex(Digests.startSha256().digest(apple.uploaded)));
    try (var zip = new ZipInputStream(new ByteArrayInputStream(apple.uploaded))) {
      assertThat(zip.getNextEntry().getName()).isEqualTo("app-macos");
      assertThat(zip.readAllBytes()).asString().isEqualTo("the program");
    }
    assertThat(news.get(0)).contains(MockNotary.ID);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Invalid", "Rejected"})
  void aRefusalShowsTheLog(String verdict) {
    apple.polls.add(verdict);
    assertRefused(request, "hash")
        .contains(
            verdict,
            "critical validation errors",
            "app.zip/app-macos: The signature does not include");
  }

  @Test
  void faultsThatPassAreWaitedOut() throws IOException {
    apple.faults.addAll(List.of(503, 500));
    apple.polls.addAll(List.of(404, 502, 429, "Accepted"));
    notarize(request, "hash");
    assertThat(news).last().asString().contains("accepted app-macos");
  }

  @Test
  void aTokenThatExpiresIsReplaced() throws IOException {
    apple.polls.addAll(List.of("In Progress", 401, "Accepted"));
    notarize(request, "hash");
    assertThat(apple.tokens).hasSize(4).doesNotHaveDuplicates();
  }

  @Test
  void aWaitThatIsCutShortResumesWithoutAnotherUpload() throws IOException {
    apple.polls.add(503);
    assertRefused(request, "hash").contains("503", "--notary-submission " + MockNotary.ID);
    apple.polls.add("In Progress");
    assertRefused(request, "hash").contains("no verdict", "run the same command again");
    apple.polls.add("Accepted");
    notarize(request, "hash");
    notarize(onMachine("two", request).with(Options.NOTARY_SUBMISSION, MockNotary.ID), "hash");
    assertThat(apple.requests).containsOnlyOnce("POST /submissions");
  }

  @Test
  void aVerdictOnOtherFilesDoesNotCount() throws IOException {
    apple.polls.add(503);
    assertRefused(request, "hash").contains("503");
    apple.polls.add("Accepted");
    assertRefused(request.with(Options.NOTARY_SUBMISSION, MockNotary.ID), "other")
        .contains("other files");
    assertRefused(request.with(Options.NOTARY_SUBMISSION, "typo"), "hash")
        .contains("knows no submission typo");
    notarize(request, "other");
    assertThat(apple.requests).filteredOn("POST /submissions"::equals).hasSize(2);
  }

  @Test
  void aStrangersKeyIsRefusedAtOnceAndItsTokenIsNotShown() throws IOException {
    Notary notary =
        notary(request.with(Options.NOTARY_KEY, keyFile(Identity.publisher("EC", -1).keys())));
    assertThat(assertThrows(Failure.class, notary::check).error().toString())
        .contains("refuses the API key", "*** is not valid")
        .doesNotContain(apple.tokens);
  }

  @Test
  void aKeyOfAnotherKindIsRefused() throws IOException {
    assertRefused(request.with(Options.NOTARY_KEY, keyFile(Identity.ROOT.keys())), "hash")
        .contains("no App Store Connect API key");
    assertThat(apple.requests).isEmpty();
  }

  /** The example of a PUT in Amazon's "Signature Calculations for the Authorization Header". */
  @Test
  void anUploadIsSignedAsAmazonSaysItMustBe() throws IOException {
    var login =
        new S3Login(
            "us-east-1", "AKIAIOSFODNN7EXAMPLE", "wJalrXUtnFEMI/K7MDENG/bPxRfiCYEXAMPLEKEY");
    var put =
        login.put(
            URI.create(
                "https://examplebucket.s3.amazonaws.com/" + S3Login.escape("test$file.text")),
            Files.writeString(folder.resolve("body"), "Welcome to Amazon S3."),
            Map.of(
                "date",
                "Fri, 24 May 2013 00:00:00 GMT",
                "x-amz-storage-class",
                "REDUCED_REDUNDANCY"),
            Instant.parse("2013-05-24T00:00:00Z"));
    assertThat(put.headers().get("Authorization"))
        .endsWith("Signature=98ad721746da40c64f1a55b78f14c238d841ea1380cd77a1b5971af0ece108bd");
  }

  private AbstractStringAssert<?> assertRefused(BuildRequest asked, String hash) {
    Finding error = assertThrows(Failure.class, () -> notarize(asked, hash)).error();
    assertThat(error.id()).isEqualTo(DiagnosticId.NOTARIZATION_FAILED);
    return assertThat(error.toString());
  }

  private void notarize(BuildRequest asked, String hash) throws IOException {
    Path program = Files.writeString(folder.resolve("staged"), "the program");
    notary(asked).notarize("app", List.of(new Notary.Program("app-macos", program, hash)));
  }

  private Notary notary(BuildRequest asked) throws IOException {
    var listener =
        new ProgressListener() {
          @Override
          public void onProgress(String step, long done, long total) {}

          @Override
          public void onNews(String line) {
            news.add(line);
          }
        };
    // The limit is short only for a notary that will never finish.
    boolean isStuck =
        "In Progress".equals(apple.polls.stream().reduce((first, next) -> next).orElse(""));
    var patience =
        new Notary.Patience(Duration.ofMillis(1), isStuck ? Duration.ZERO : Duration.ofMinutes(1));
    return new Notary(asked, apple.url(), patience, new Reporter(listener, System.err));
  }

  private BuildRequest onMachine(String name, BuildRequest asked) {
    return asked.withEnvironment(Map.of("JPKG_CACHE", folder.resolve(name).toString()));
  }

  /** As Notepad would save it. */
  private Path keyFile(KeyPair keys) throws IOException {
    String text = Base64.getMimeEncoder().encodeToString(keys.getPrivate().getEncoded());
    return Files.writeString(
        Files.createTempFile(folder, "AuthKey", ".p8"),
        "\uFEFF-----BEGIN PRIVATE KEY-----\r\n" + text + "\r\n-----END PRIVATE KEY-----");
  }
}
