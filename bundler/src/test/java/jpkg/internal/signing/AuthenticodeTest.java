package jpkg.internal.signing;

import static net.jsign.asn1.authenticode.AuthenticodeObjectIdentifiers.SPC_RFC3161_OBJID;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.format.TinyBase;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Dialect;
import jpkg.internal.model.Options;
import jpkg.internal.model.Reporter;
import net.jsign.pe.PEFile;
import org.assertj.core.api.AbstractStringAssert;
import org.bouncycastle.cms.SignerInformation;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each request that reaches a signer names a server on loopback, or none. */
class AuthenticodeTest {
  private static final String PASSWORD = "open sesame";
  private static final Identity PUBLISHER = Identity.publisher("RSA", -1);

  private final Reporter reporter = new Reporter((step, done, total) -> {}, System.err);
  @TempDir Path folder;
  private SigningServices services;

  @BeforeEach
  void start() throws IOException {
    services = new SigningServices(PUBLISHER);
  }

  @AfterEach
  void stop() {
    services.close();
  }

  @ParameterizedTest
  @CsvSource({"PKCS12, timestamp.sectigo.com", "TrustedSigning, timestamp.acs.microsoft.com"})
  void eachKindOfStoreHasItsTimestampServer(String type, String host) {
    assertThat(Authenticode.timestampServer(plain().with(Options.STORE_TYPE, type), reporter).url())
        .hasHost(host);
  }

  @Test
  void offlineThereIsNoDefaultServer() {
    assertThatThrownBy(
            () -> Authenticode.timestampServer(plain().with(Options.OFFLINE, true), reporter))
        .hasMessageContaining("--offline");
  }

  @ParameterizedTest
  @ValueSource(strings = {"never", "http://me:secret@127.0.0.1/", "http://:80/"})
  void aBadAddressIsRefused(String url) {
    assertThatThrownBy(
            () -> Authenticode.timestampServer(plain().with(Options.TIMESTAMP_URL, url), reporter))
        .isInstanceOf(Failure.class)
        .hasMessageContaining("--timestamp-url")
        .hasMessageNotContaining("secret");
  }

  @Test
  void aSignatureIsDatedThoughTheServerStumbles() throws Exception {
    var signer = new Authenticode(dated(fromFile(PUBLISHER)), "app", reporter);
    services.refusals.set(1);

    assertThat(sign(signer).getUnsignedAttributes().get(SPC_RFC3161_OBJID)).isNotNull();
    assertThat(reporter.diagnostics()).isEmpty();
  }

  @Test
  void noneLeavesItUndatedAndSaysSo() throws Exception {
    var signer = new Authenticode(fromFile(PUBLISHER), "app", reporter);

    assertThat(sign(signer).getUnsignedAttributes()).isNull();
    assertThat(reporter.diagnostics()).map(Finding::id).contains(DiagnosticId.NO_TIMESTAMP);
  }

  @Test
  void aRefusingServerIsFoundAtOnceButADryRunAsksNone() throws Exception {
    BuildRequest request = dated(fromFile(PUBLISHER));
    services.refusals.set(Integer.MAX_VALUE);

    assertThatNoException()
        .isThrownBy(() -> new Authenticode(request.with(Options.DRY_RUN, true), "app", reporter));
    assertRefused(request, DiagnosticId.TIMESTAMP_FAILED).contains(services.url("/time"), "503");
  }

  @Test
  void theTimestampComesThroughTheUsersProxy() throws Exception {
    services.refusals.set(Integer.MAX_VALUE);
    try (var proxy = new SigningServices(PUBLISHER)) {
      proxy.proxyLogin = "me:secret";
      var environment = new HashMap<>(environment(PASSWORD));
      environment.put("HTTP_PROXY", proxy.url("").replace("//", "//me:secret@"));
      var signer =
          new Authenticode(
              dated(fromFile(PUBLISHER)).withEnvironment(environment), "app", reporter);

      assertThat(sign(signer).getUnsignedAttributes().get(SPC_RFC3161_OBJID)).isNotNull();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"RSA", "EC"})
  void aChainMayHaveItsRootFirst(String algorithm) throws Exception {
    Identity publisher = Identity.publisher(algorithm, -1);
    var request = fromFile(publisher).with(Options.CERTIFICATE, chain(Identity.ROOT, publisher));

    assertThat(sign(new Authenticode(request, "app", reporter)).getSID().getSerialNumber())
        .isEqualTo(publisher.certificate().getSerialNumber());
  }

  @Test
  void aServicesOnlyKeyNeedsNoAlias() throws Exception {
    assertThat(
            sign(new Authenticode(fromVault(SigningServices.TOKEN), "app", reporter))
                .getSignature())
        .isNotEmpty();
  }

  @Test
  void aServiceThatListsNoKeysAsksForAnAlias() {
    var request = fromVault(SigningServices.TOKEN).with(Options.STORE_TYPE, "TRUSTEDSIGNING");
    assertRefused(request, DiagnosticId.SIGNING_FAILED).contains("--sign-alias must name one");
  }

  @ParameterizedTest
  @ValueSource(strings = {"hunter2", "hunter2\nhunter3", "env:hunter2"})
  void aWrongPasswordIsRefusedAndNeverShown(String password) throws Exception {
    var file = fromFile(PUBLISHER).withEnvironment(environment(password));
    for (BuildRequest request : List.of(file, fromVault(password))) {
      assertRefused(request, DiagnosticId.SIGNING_FAILED)
          .contains("can't be opened")
          .doesNotContain("hunter");
    }
  }

  @Test
  void aWrongAliasOrCertificateIsRefused() throws Exception {
    BuildRequest request = fromFile(PUBLISHER);
    Path strangers = chain(Identity.publisher("EC", -1), Identity.ROOT);

    assertRefused(request.with(Options.KEY_ALIAS, "other"), DiagnosticId.SIGNING_FAILED)
        .contains("no key called other");
    assertRefused(request.with(Options.CERTIFICATE, strangers), DiagnosticId.SIGNING_FAILED)
        .contains("none of its certificates");
  }

  @ParameterizedTest
  @CsvSource({"-4, expired at", "1, is not valid before"})
  void aCertificateOutsideItsDaysIsRefused(int firstDay, String message) throws Exception {
    assertRefused(fromFile(Identity.publisher("EC", firstDay)), DiagnosticId.SIGNING_FAILED)
        .contains("CN=publisher", message);
  }

  private AbstractStringAssert<?> assertRefused(BuildRequest request, DiagnosticId id) {
    Finding error =
        assertThrows(Failure.class, () -> new Authenticode(request, "app", reporter)).error();
    assertThat(error.id()).isEqualTo(id);
    return assertThat(error.toString());
  }

  private SignerInformation sign(Authenticode signer) throws IOException {
    Path executable = TinyBase.PE.writeTo(folder.resolve("app.exe"));
    try (var file = new PEFile(executable.toFile())) {
      file.setSignatures(List.of());
    }
    signer.sign("app.exe", executable);
    try (var file = new PEFile(executable.toFile())) {
      return file.getSignatures().get(0).getSignerInfos().iterator().next();
    }
  }

  private BuildRequest plain() {
    return BuildRequest.of(folder, folder, Dialect.JPKG, environment(PASSWORD));
  }

  private Map<String, String> environment(String password) {
    return Map.of("HOME", folder.toString(), "JPKG_SIGN_PASSWORD", password);
  }

  private BuildRequest dated(BuildRequest request) {
    return request.with(Options.TIMESTAMP_URL, services.url("/time"));
  }

  /** The store also holds a certificate with no key, which is no candidate. */
  private BuildRequest fromFile(Identity identity) throws Exception {
    var store = KeyStore.getInstance("PKCS12");
    store.load(null, null);
    Certificate[] chain = {identity.certificate()};
    store.setKeyEntry("code", identity.keys().getPrivate(), PASSWORD.toCharArray(), chain);
    store.setCertificateEntry("root", Identity.ROOT.certificate());
    Path file = folder.resolve("key.p12");
    try (var out = Files.newOutputStream(file)) {
      store.store(out, PASSWORD.toCharArray());
    }
    return plain().with(Options.KEY_STORE, file.toString()).with(Options.TIMESTAMP_URL, "none");
  }

  private BuildRequest fromVault(String token) {
    return plain()
        .withEnvironment(environment(token))
        .with(Options.STORE_TYPE, "AZUREKEYVAULT")
        .with(Options.KEY_STORE, services.url(""))
        .with(Options.TIMESTAMP_URL, "none");
  }

  private Path chain(Identity first, Identity second) throws Exception {
    Path file = Files.write(folder.resolve("chain.der"), first.certificate().getEncoded());
    return Files.write(file, second.certificate().getEncoded(), StandardOpenOption.APPEND);
  }
}
