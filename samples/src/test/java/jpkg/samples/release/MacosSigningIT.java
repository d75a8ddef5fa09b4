package jpkg.samples.release;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.KeyStore;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jpkg.samples.harness.AppleSignature;
import jpkg.samples.harness.Command;
import jpkg.samples.harness.Jpkg;
import jpkg.samples.harness.Result;
import jpkg.samples.harness.Running;
import jpkg.samples.harness.StockNode;
import jpkg.samples.harness.TestAuthority;
import jpkg.samples.harness.Txtar;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.cms.Attribute;
import org.bouncycastle.asn1.pkcs.PKCSObjectIdentifiers;
import org.bouncycastle.cms.CMSSignedData;
import org.bouncycastle.cms.SignerInformation;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Developer ID signatures, judged by openssl and by the one that stock Node has. */
@Tag("platforms")
class MacosSigningIT {
  private static final String TARGET = "node24-macos-arm64";
  private static final String PASSWORD = "sésame, öffne dich";
  private static final String SUBJECT =
      "/CN=Developer ID Application: Jörg (HX7739G8FX)/OU=HX7739G8FX";
  private static final String APP =
      """
      -- package.json --
      {"name": "node", "version": "1.0.0", "license": "MIT", "bin": "main.js"}
      -- main.js --
      console.log('hello');
      """;

  private static TestAuthority authority;
  private static Path key;

  @TempDir Path scratch;
  private Path app;

  @BeforeAll
  static void issueKey(@TempDir Path folder) throws IOException {
    authority = new TestAuthority(folder);
    // A keychain's export is of this old kind.
    key = authority.keyStore("publisher", SUBJECT, 2, PASSWORD, "-legacy", "-certfile", "root.pem");
  }

  @AfterAll
  static void stop() {
    authority.close();
  }

  @BeforeEach
  void writeApp() throws IOException {
    app = Txtar.write(scratch.resolve("app"), APP);
  }

  @Test
  void opensslAcceptsTheSignatureAndItsTimestampUntilTheDirectoryChanges() throws Exception {
    AppleSignature signature = AppleSignature.in(build());
    Files.write(scratch.resolve("cms"), signature.cms());
    Path directory = Files.write(scratch.resolve("directory"), signature.directory());
    Command verify =
        openssl(
            "cms -verify -binary -inform der -in cms -content directory -purpose any -out verified");
    verify.run().succeeded();
    signature.directory()[200] ^= 1;
    Files.write(directory, signature.directory());
    assertThat(verify.run().err()).contains("verification failure");

    SignerInformation signer = signerOf(signature);
    Files.write(scratch.resolve("value"), signer.getSignature());
    ASN1Encodable token =
        signer
            .getUnsignedAttributes()
            .get(PKCSObjectIdentifiers.id_aa_signatureTimeStampToken)
            .getAttributeValues()[0];
    Files.write(scratch.resolve("token"), token.toASN1Primitive().getEncoded());
    assertThat(openssl("ts -verify -token_in -in token -data value").run().succeeded().out())
        .contains("OK");
  }

  @Test
  void withNodesNamesTheClaimsAreNodesByteForByte() throws Exception {
    String entitlements =
        Stream.of(
                "cs.disable-executable-page-protection",
                "cs.allow-dyld-environment-variables",
                "cs.disable-library-validation",
                "get-task-allow")
            .map("com.apple.security."::concat)
            .collect(joining(","));
    AppleSignature ours = AppleSignature.in(build("--macos-entitlements", entitlements));
    AppleSignature nodes = AppleSignature.in(StockNode.binary(TARGET));

    assertThat(ours.blobs().keySet()).isEqualTo(nodes.blobs().keySet());
    for (int slot : List.of(2, 5, 7)) {
      assertThat(ours.blobs().get(slot)).isEqualTo(nodes.blobs().get(slot));
    }
    assertThat(beforePageHashes(ours)).isEqualTo(beforePageHashes(nodes));
    assertThat(applesAttributes(ours)).isEqualTo(applesAttributes(nodes)).hasSize(2);
  }

  @Test
  void onlyAnAppWithALibraryMayLoadOthersAndInspectSaysSo() throws IOException {
    Path program = Files.write(app.resolve("tool"), machO(2));
    assertThat(inspect(build()))
        .contains(
            "signed   by Developer ID Application: Jörg",
            "issued by root",
            "timestamp 20",
            "identifier node, team HX7739G8FX")
        .contains("cs.allow-jit", "cs.allow-unsigned-executable-memory")
        .doesNotContain("library-validation", "get-task-allow");

    Files.write(program, machO(8));
    Path executable = build();
    assertThat(inspect(executable, "--json"))
        .contains("cs.disable-library-validation", "\"intact\": true");
    byte[] bytes = Files.readAllBytes(executable);
    assertThat(inspect(Files.write(executable, new byte[16], StandardOpenOption.APPEND)))
        .contains("signed   broken");
    Matcher time = Pattern.compile("\\x18\\x0f20\\d{12}Z").matcher(new String(bytes, ISO_8859_1));
    assertThat(time.find(bytes.length - 30_000)).as("the timestamp's time").isTrue();
    for (int changed : List.of(1 << 20, time.start() + 5)) {
      bytes[changed] ^= 1;
      assertThat(inspect(Files.write(executable, bytes))).contains("signed   broken");
      bytes[changed] ^= 1;
    }
  }

  @Test
  void aBadKeyStopsAReleaseBeforeAnyTargetIsBuilt() throws Exception {
    Path expired = authority.keyStore("expired", SUBJECT, -1, PASSWORD);
    assertRefused(release(key).env("JPKG_MACOS_PASSWORD", "hunter2"), "password is wrong");
    assertRefused(release(key).unset("JPKG_MACOS_PASSWORD"), "needs a password");
    assertRefused(release(expired), "expired at");
    assertRefused(
        release(mismatched()).env("JPKG_MACOS_PASSWORD", "other"),
        "belongs to none of its certificates");
    assertRefused(release(authority.root()), "no PKCS #12 file");
    assertRefused(
        release(Base64.getEncoder().encodeToString(Files.readAllBytes(key))), "must name a file");
    assertRefused(
        release(key, "--notary-key", Files.readString(notaryKey()).split("\\s", -1)),
        "the text of a key");
    assertRefused(
        release(
            key, "--sign-keystore", Base64.getEncoder().encodeToString(Files.readAllBytes(key))),
        "must name a file");
    assertRefused(
        release(key, "--macos-entitlements", "com.apple.security.app-sandbox"), "Use one of");
    assertRefused(release(key, "--notary-key", notaryKey()), "needs --notary-key-id");
    assertRefused(release(key, notaryFlags()).args("--offline"), "--offline forbids");
  }

  @Test
  void whatAHookHasSeenIsSignedAsANewFile() throws IOException {
    Files.writeString(
        app.resolve(".pkgrc"),
        "{\"postBuild\": \"ln \\\"$PKG_OUTPUT\\\" \\\"$PKG_OUTPUT.seen\\\"\"}");
    assertThat(inspect(build())).contains("signed   by");
    assertThat(inspect(scratch.resolve("signed.seen"))).contains("signed   ad hoc");
  }

  @Test
  void aKeyInTheConfigurationNeverShipsAndSignsOnlyARelease() throws IOException {
    Files.copy(key, app.resolve("identity.bin"));
    Files.writeString(
        app.resolve("package.json"),
        APP.lines()
            .toList()
            .get(1)
            .replace(
                "}",
                ", \"pkg\": {\"macosKeystore\": \"identity.bin\", \"macosTimestampUrl\": \"none\"}}"));
    Path plain = scratch.resolve("plain");
    assertThat(Jpkg.command("build", app, "-t", TARGET, "-o", plain).run().succeeded().err())
        .contains("[not-signed]");
    assertThat(inspect(plain, "--list")).doesNotContain("identity");
    Jpkg.command("release", app, "-t", TARGET)
        .env("JPKG_MACOS_PASSWORD", PASSWORD)
        .run()
        .succeeded();
    assertThat(inspect(app.resolve("release/node-1.0.0-macos-arm64")))
        .contains("signed   by", "no timestamp");
  }

  @Test
  void theNotaryGetsBothFilesOfACompactRelease() throws IOException {
    var uploads = new CopyOnWriteArrayList<byte[]>();
    HttpServer notary =
        startNotary(new AtomicReference<>("Accepted"), uploads, new CountDownLatch(1));
    try {
      Command release =
          release(key, notaryFlags(), "--compact")
              .env("JPKG_NOTARY_URL", "http://127.0.0.1:" + notary.getAddress().getPort());
      release.run().succeeded();
      assertThat(release.args("--notary-submission", "the-id").run().err())
          .contains("differ with each build");
    } finally {
      notary.stop(0);
    }
    Path zip = Files.write(scratch.resolve("upload.zip"), uploads.get(0));
    assertThat(Command.of("unzip", "-Z1", zip).run().succeeded().out().lines())
        .containsExactly("node-1.0.0-macos-arm64", "unpacked/node-1.0.0-macos-arm64");
  }

  @Test
  void aReleaseThatIsStoppedWhileItWaitsResumesAndArchivesTheSignedFile() throws Exception {
    var uploads = new CopyOnWriteArrayList<byte[]>();
    var status = new AtomicReference<>("In Progress");
    var polled = new CountDownLatch(1);
    HttpServer notary = startNotary(status, uploads, polled);
    try {
      Command release =
          release(key, notaryFlags(), "--debug")
              .env("JPKG_NOTARY_URL", "http://127.0.0.1:" + notary.getAddress().getPort());
      Running first = release.start();
      assertThat(polled.await(2, TimeUnit.MINUTES)).isTrue();
      first.process().destroy();
      Result stopped = first.await();
      assertThat(stopped.err()).contains("--notary-submission the-id");
      assertThat(app.resolve("release")).doesNotExist();

      status.set("Accepted");
      Result resumed = release.run().succeeded();
      assertThat(uploads).hasSize(1);
      assertThat(stopped.toString() + resumed)
          .doesNotContain(
              PASSWORD, Files.readAllLines(scratch.resolve("AuthKey.p8")).get(1), "eyJ");
    } finally {
      notary.stop(0);
    }
    Path folder = app.resolve("release");
    Command.of("sha256sum", "--check", "SHA256SUMS").in(folder).run().succeeded();
    Command.of("tar", "-xzf", folder.resolve("node-1.0.0-macos-arm64.tar.gz"))
        .in(scratch)
        .run()
        .succeeded();
    assertThat(scratch.resolve("node"))
        .hasSameBinaryContentAs(folder.resolve("node-1.0.0-macos-arm64"));
    assertThat(inspect(scratch.resolve("node"))).contains("signed   by");
  }

  private void assertRefused(Command release, String cause) throws IOException {
    Result result = release.run();
    assertThat(result.exit()).isNotZero();
    assertThat(result.err()).contains(cause).doesNotContain("Building", "hunter2", PASSWORD, "MII");
    assertThat(app.resolve("release")).doesNotExist();
  }

  private Path build(Object... flags) throws IOException {
    Path executable = scratch.resolve("signed");
    assertThat(signing("build", key, "--strict", "-o", executable, flags).run().succeeded().err())
        .contains("[gatekeeper-blocks]");
    return executable;
  }

  private Command release(Object keyStore, Object... flags) {
    return signing("release", keyStore, flags);
  }

  private Command signing(String command, Object keyStore, Object... flags) {
    return Jpkg.command(
            command,
            app,
            "-t",
            TARGET,
            "--macos-keystore",
            keyStore,
            "--macos-timestamp-url",
            authority.timestampUrl(),
            flags)
        .env("JPKG_MACOS_PASSWORD", PASSWORD);
  }

  private static HttpServer startNotary(
      AtomicReference<String> status, List<byte[]> uploads, CountDownLatch polled)
      throws IOException {
    HttpServer notary =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    notary.createContext(
        "/",
        exchange -> {
          try (exchange) {
            byte[] body = exchange.getRequestBody().readAllBytes();
            if (exchange.getRequestMethod().equals("PUT")) {
              uploads.add(body);
            }
            exchange.sendResponseHeaders(200, 0);
            String answer =
                """
                {"data": {"id": "the-id", "attributes": {"status": "%s", "bucket": "b", "object": "o",
                 "awsAccessKeyId": "a", "awsSecretAccessKey": "s", "awsSessionToken": "t"}}}""";
            exchange.getResponseBody().write(answer.formatted(status.get()).getBytes(UTF_8));
            if (exchange.getRequestURI().getPath().endsWith("/the-id")) {
              polled.countDown();
            }
          }
        });
    notary.start();
    return notary;
  }

  private List<Object> notaryFlags() throws IOException {
    return List.of(
        "--notary-key", notaryKey(), "--notary-key-id", "KEYID", "--notary-issuer", "issuer");
  }

  private Path notaryKey() throws IOException {
    Command.of(
            "openssl",
            "genpkey",
            "-algorithm",
            "EC",
            "-pkeyopt",
            "ec_paramgen_curve:P-256",
            "-out",
            "AuthKey.p8")
        .in(scratch)
        .run()
        .succeeded();
    return scratch.resolve("AuthKey.p8");
  }

  /** openssl refuses to write such a file. */
  private Path mismatched() throws Exception {
    char[] password = "other".toCharArray();
    var store =
        KeyStore.getInstance(authority.keyStore("one", SUBJECT, 2, "other").toFile(), password);
    var stranger =
        KeyStore.getInstance(authority.keyStore("two", SUBJECT, 2, "other").toFile(), password);
    store.setKeyEntry(
        "1", stranger.getKey("1", password), password, store.getCertificateChain("1"));
    Path file = scratch.resolve("mismatched.p12");
    try (var out = Files.newOutputStream(file)) {
      store.store(out, password);
    }
    return file;
  }

  private Command openssl(String words) {
    return Command.of("openssl", words.split(" ", -1), "-CAfile", authority.root()).in(scratch);
  }

  private static String inspect(Path executable, String... flags) throws IOException {
    return Jpkg.command("inspect", executable, flags).run().succeeded().out();
  }

  private static byte[] machO(int fileType) {
    return ByteBuffer.allocate(32)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt(0xFEEDFACF)
        .putInt(0x0100000C)
        .putInt(0)
        .putInt(fileType)
        .array();
  }

  /** Less the three fields that follow from the file's size. */
  private static byte[] beforePageHashes(AppleSignature signature) {
    ByteBuffer directory = ByteBuffer.wrap(signature.directory().clone());
    return Arrays.copyOf(
        directory.putInt(4, 0).putInt(28, 0).putInt(32, 0).array(), directory.getInt(16));
  }

  /** With a word in the place of the directory's hash, in its two spellings. */
  private static Map<String, String> applesAttributes(AppleSignature signature) throws Exception {
    byte[] hash = MessageDigest.getInstance("SHA-256").digest(signature.directory());
    var attributes = new HashMap<String, String>();
    for (Attribute each :
        signerOf(signature).getSignedAttributes().toASN1Structure().getAttributes()) {
      if (each.getAttrType().getId().startsWith("1.2.840.113635.")) {
        attributes.put(
            each.getAttrType().getId(),
            new String(each.getEncoded(), ISO_8859_1)
                .replace(new String(hash, ISO_8859_1), "HASH")
                .replace(Base64.getEncoder().encodeToString(Arrays.copyOf(hash, 20)), "HASH"));
      }
    }
    return attributes;
  }

  private static SignerInformation signerOf(AppleSignature signature) throws Exception {
    return new CMSSignedData(signature.cms()).getSignerInfos().iterator().next();
  }
}
