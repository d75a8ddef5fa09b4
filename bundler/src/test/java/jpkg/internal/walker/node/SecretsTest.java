package jpkg.internal.walker.node;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static jpkg.internal.testing.Tree.problems;
import static jpkg.internal.testing.Tree.shipped;
import static jpkg.internal.testing.Tree.walk;
import static jpkg.internal.testing.Tree.write;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.util.Base64;
import java.util.List;
import jpkg.internal.model.node.NodeApp;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SecretsTest {
  private static final String APP = "package.json: {\"name\": \"app\"}\n";
  private static final String BODY = "MC4CAQAwBQYDK2VwBCIEI" + "k".repeat(43);
  private static final String KEY =
      "-----BEGIN PRIVATE KEY-----⏎" + BODY + "⏎-----END PRIVATE KEY-----";
  private static final String CERTIFICATE = KEY.replace("PRIVATE KEY", "CERTIFICATE");

  @TempDir Path temp;

  private NodeApp walkOf(String files) {
    return walk(
        write(
            temp,
            files
                .replace("@KEY", KEY)
                .replace("@ESCAPED", KEY.replace("⏎", "\\n"))
                .replace("@INDENTED", KEY.replace("⏎", "⏎    "))
                .replace("@COMMENTED", KEY.replace("⏎", "⏎# "))
                .replace("@CERTIFICATE", CERTIFICATE)
                .replace("@ENCODED_KEY", encoded(KEY))
                .replace("@ENCODED_CERTIFICATE", encoded(CERTIFICATE))
                .replace("@BODY", BODY)));
  }

  private static String encoded(String pem) {
    return Base64.getEncoder().encodeToString(pem.replace('⏎', '\n').getBytes(UTF_8));
  }

  @Test
  void keysAndCredentialsStayOutWhateverTheyAreCalled() throws Exception {
    KeyPair pair = KeyPairGenerator.getInstance("EC").generateKeyPair();
    Files.write(temp.resolve("private.bin"), pair.getPrivate().getEncoded());
    Files.write(temp.resolve("public.der"), pair.getPublic().getEncoded());
    Files.writeString(temp.resolve("notepad.txt"), KEY.replace("⏎", "\r\n"), UTF_16);
    Files.writeString(
        temp.resolve("long.yaml"), "# note\r\n".repeat(9000) + KEY.replace("⏎", "\r\n"));
    NodeApp app =
        walkOf(
            APP
                + """
        index.js
        a.yaml: tls:⏎  key: |⏎    @INDENTED
        a.toml: key = "@ESCAPED"
        a.cer: Bag Attributes⏎@CERTIFICATE⏎@KEY
        old.conf: # @COMMENTED
        a.png: @KEY
        a.js: @KEY
        encrypted: -----BEGIN RSA PRIVATE KEY-----⏎Proc-Type: 4,ENCRYPTED⏎DEK-Info: AES-128-CBC,00⏎⏎@BODY
        pgp: -----BEGIN PGP PRIVATE KEY BLOCK-----⏎Version: 2⏎⏎@BODY
        secret.yml: data:⏎  tls.key: @ENCODED_KEY
        prod.env
        .dev.vars
        .kube/config
        .docker/config.json
        terraform.tfstate
        state.json: {"version": 4, "terraform_version": "1.9.0", "lineage": "1"}
        cluster: clusters: []⏎contexts: []⏎users:⏎- user:⏎    token: @BODY
        registry.json: {"auths": {"example.org": {"auth": "dXNlcjpwYXNz"}}}
        aws.ini: [default]⏎aws_secret_access_key = @BODY
        npmrc.bak: //example.org/:_authToken=@BODY
        jwk.json: {"kty": "OKP", "d": "@BODY"}
        """);
    assertThat(shipped(app)).containsExactly("index.js", "package.json", "public.der");
    assertThat(app.privateFiles().secretsLeftOut()).hasSize(23);
    assertThat(app.diagnostics()).isEmpty();
  }

  @Test
  void commentedAndEncodedKeysAndCopiesOfSecretsStayOut() throws Exception {
    String pem = KEY.replace('⏎', '\n');
    for (String mark : List.of("// ", "; ", "-- ", " * ", "REM ")) {
      Files.writeString(temp.resolve("commented" + mark.hashCode()), pem.replaceAll("(?m)^", mark));
    }
    for (String before : List.of("", "{", "{\"")) {
      String wrapped = Base64.getMimeEncoder().encodeToString((before + pem).getBytes(UTF_8));
      Files.writeString(
          temp.resolve("wrapped" + before.length()),
          "key: |\n" + wrapped.replaceAll("(?m)^", "  "));
    }
    byte[] der = KeyPairGenerator.getInstance("RSA").generateKeyPair().getPrivate().getEncoded();
    Files.write(temp.resolve("der.b64"), Base64.getMimeEncoder().encode(der));
    // The second lies across the end of a piece that is read at once.
    Files.writeString(temp.resolve("far.txt"), "note\n".repeat(300_000) + pem);
    Files.writeString(temp.resolve("across.txt"), " ".repeat((256 << 10) + 480) + pem);
    NodeApp app =
        walkOf(
            APP
                + """
                index.js
                prod.env.bak
                prod.env~
                #.env#
                .prod.env.swp
                prod.env.2024-01-31
                env.production
                .env.example.local
                .npmrc.old
                id_rsa copy
                .id_rsa.swp
                ..npmrc.swp
                env.qa
                prod.env.backup-2024
                prod.env_20240101
                prod.env.~1~
                deploy.sh: export AWS_SECRET_ACCESS_KEY="0123456789abcdefgh0123456789abcdefgh0123"
                .env.local.example
                env.production.js
                notes.txt.bak
                """);
    assertThat(shipped(app))
        .containsExactly(
            ".env.local.example", "env.production.js", "index.js", "notes.txt.bak", "package.json");
  }

  @Test
  void whatOnlyLooksLikeASecretShips() {
    String files =
        """
        package.json: {"name": "app", "dependencies": {"tls": "1"}}
        index.js: if (pem.startsWith('-----BEGIN PRIVATE KEY-----')) parse('-----END PRIVATE KEY-----')
        ca.pem: @CERTIFICATE
        ca.yml: ca.crt: @ENCODED_CERTIFICATE
        form.json: {"placeholder": "-----BEGIN PRIVATE KEY-----\\n...\\n-----END PRIVATE KEY-----"}
        jwks.json: {"kty": "OKP", "crv": "Ed25519", "x": "@BODY"}
        example.env: A=1
        aws.ini: [default]⏎aws_secret_access_key = ${AWS_SECRET_ACCESS_KEY}
        cluster.tpl: clusters: []⏎contexts: []⏎users:⏎- user:⏎    token: {{ token }}
        node_modules/tls/package.json: {}
        node_modules/tls/index.js: module.exports = "@ESCAPED"
        node_modules/tls/test.key: @KEY
        """;
    NodeApp app = walkOf(files);
    assertThat(shipped(app)).hasSize((int) files.lines().count());
    assertThat(app.diagnostics()).isEmpty();
  }

  @Test
  void aSecretThatCodeSeemsToNeedIsSaidAloud() {
    NodeApp app =
        walkOf(
            APP
                + """
        index.js: read(path.join(__dirname, 'a.yaml'))⏎list(path.join(__dirname, 'tls'))⏎read(root() + '/b.toml'); read('.env')
        a.yaml: k: @KEY
        tls/key: @KEY
        b.toml: k = "@ESCAPED"
        unused.pem: @KEY
        .env
        """);
    assertThat(problems(app.diagnostics()))
        .containsExactly("left-out index.js:0", "left-out index.js:1", "left-out index.js:2");
    assertThat(app.diagnostics().get(0).cause()).contains("b.toml");
  }

  @Test
  void aScriptWithAKeyShipsWithAWarningUnlessAssetsNamesIt() {
    NodeApp app =
        walkOf(
            """
        package.json: {"name": "app", "pkg": {"assets": "demo.js"}}
        index.js: require('./demo');⏎const key = '-----BEGIN PRIVATE KEY-----\\n' +⏎  '@BODY\\n';
        demo.js: module.exports = `@KEY`
        old.js: f();⏎// -----BEGIN PRIVATE KEY-----⏎// @BODY
        """);
    assertThat(shipped(app)).contains("index.js", "demo.js");
    assertThat(problems(app.diagnostics()))
        .containsExactly("key-in-script index.js:2", "key-in-script old.js:2");
  }
}
