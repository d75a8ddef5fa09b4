package jpkg.samples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jpkg.samples.harness.Command;
import jpkg.samples.harness.Jpkg;
import jpkg.samples.harness.Result;
import jpkg.samples.harness.Sandbox;
import jpkg.samples.harness.StockNode;
import jpkg.samples.harness.Txtar;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code --locales}, with stock Node as the oracle. */
class LocalesIT {
  private static final long LEAST_SAVING = 18_000_000;
  private static final String HELLO =
      """
      -- hello.js --
      const day = (locale) => new Date(0).toLocaleDateString(locale, { dateStyle: 'long', timeZone: 'UTC' });
      console.log(day('en-GB'), '|', day(process.argv[2]));
      """;
  private static final String IN_ENGLISH = "1 January 1970 | January 1, 1970\n";

  @TempDir Path scratch;
  Sandbox sandbox;
  Path intl;
  Path hello;

  @BeforeEach
  void writeApps() throws IOException {
    sandbox = Sandbox.in(scratch);
    try (var in = getClass().getResourceAsStream("intl.txtar")) {
      intl = Txtar.write(scratch.resolve("intl"), new String(in.readAllBytes(), UTF_8));
    }
    hello = Txtar.write(scratch.resolve("hello"), HELLO).resolve("hello.js");
  }

  // With no source to fall back on, the app runs only if V8 accepts its code cache.
  @ParameterizedTest
  @ValueSource(strings = {"node22", "node24", "node26"})
  void keptLanguagesAreAsInStockNode(String node) throws IOException {
    Path app = Jpkg.build(intl, node, out("app"), "--locales", "en,de,ja", "--sourceless");

    var locales = List.of("default", "en", "en-IN", "de-CH", "ja", "ja-JP-u-ca-japanese");
    assertThat(print(sandbox.command(app, locales), "de_AT.UTF-8"))
        .isEqualTo(print(stock(node, locales), "de_AT.UTF-8"))
        .contains("令和元年", "Freitag");

    // Turkish would also change letter case, plurals and the first day of the week.
    assertThat(print(sandbox.command(app, "default"), "tr_TR.UTF-8"))
        .isEqualTo(print(stock(node, List.of("default")), "en_US.UTF-8"));
  }

  @Test
  void languageBringsWhatItInherits() throws IOException {
    Path app = Jpkg.build(intl, "node24", out("app"), "--locales", "NN,yue,iw,pt_BR,sh");

    var locales = List.of("nn", "nb-NO", "yue", "he", "pt-AO", "sr-Latn");
    assertThat(print(sandbox.command(app, locales), "zh_TW.UTF-8"))
        .isEqualTo(print(stock("node24", locales), "zh_TW.UTF-8"));
    assertThat(Jpkg.command("inspect", app).run().succeeded().out())
        .contains("locales  en, he, iw, nb, nn, no, pt, sh, sr, yue, zh\n");
  }

  @Test
  void englishAloneSavesWhatTheSummarySays() throws IOException {
    Result whole = build(hello, "-o", out("whole"), "-t", "node24-linux-x64").succeeded();
    Path cut = Jpkg.build(hello, "node24-linux-x64", out("cut"), "--locales", "en");
    Result again =
        build(hello, "-o", out("again"), "-t", "node24-linux-x64", "--locales", "en-US")
            .succeeded();

    assertThat(sandbox.command(cut, "fr").run().succeeded().out()).isEqualTo(IN_ENGLISH);
    assertThat(Files.mismatch(cut, out("again"))).isEqualTo(-1);
    assertThat(Files.size(cut)).isLessThan((long) (0.72 * stockSize("node24-linux-x64")));
    String said =
        (whole.out() + whole.err()).replaceAll("(?s).*--locales en saves (\\S+) MB.*", "$1");
    assertThat(Double.parseDouble(said) * 1e6 - (Files.size(out("whole")) - Files.size(cut)))
        .isBetween(-200_000.0, 200_000.0);
    assertThat(again.out() + again.err()).doesNotContain("--locales");
  }

  @Test
  void unknownTagIsAnError() throws IOException {
    Result result = build(hello, "-o", out("app"), "--locales", "en,de-XY");
    assertThat(result.exit()).isNotZero();
    assertThat(result.err()).contains("'de-XY'", "[unknown-locale]", "Write de");
    assertThat(out("app")).doesNotExist();
  }

  @Test
  void onlyOwnCodeThatNamesADroppedLocaleIsWarnedOf() throws IOException {
    String files =
        """
        -- package.json --
        {"name": "shop", "bin": "main.js", "dependencies": {"money": "1"}}
        -- main.js --
        require('money');
        require('./quiet.js');
        console.log((1).toLocaleString('fr'), { locale: 'pt-BR' });
        -- quiet.js --
        console.log('id', 'to', 'my-app', (1).toLocaleString('de-CH'), new Intl.PluralRules('ru-RU'));
        -- public/browser.js --
        window.languages = ['it-IT'];
        -- node_modules/money/package.json --
        {"name": "money", "version": "1.0.0"}
        -- node_modules/money/index.js --
        (1).toLocaleString('es-MX');
        """;
    Path app = Txtar.write(scratch.resolve("shop"), files);
    assertThat(build(app, "-o", out("app"), "--locales", "de").succeeded().err())
        .containsOnlyOnce("warning")
        .contains("main.js:3", "[dropped-locale]", "Add fr,pt to --locales");
  }

  @Test
  @Tag("platforms")
  void arm64BuildIsSmallerAndRuns() throws IOException {
    Path app = buildSmaller("node24-linux-arm64", "app");
    assertThat(sandbox.qemu(app, "fr").run().succeeded().out()).isEqualTo(IN_ENGLISH);
  }

  @Test
  @Tag("platforms")
  void windowsBuildIsSmallerAndRunsSigned() throws IOException {
    buildSmaller("node24-win-x64", "app.exe");
    tool(
        "openssl req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=test -addext extendedKeyUsage=codeSigning");
    tool("osslsigncode sign -certs cert -key key -in app.exe -out signed.exe");
    tool("osslsigncode verify -CAfile cert -in signed.exe");

    assertThat(sandbox.wine(out("signed.exe"), "fr").run().succeeded().out()).isEqualTo(IN_ENGLISH);
    assertThat(Jpkg.command("inspect", out("signed.exe")).run().succeeded().out())
        .contains("locales  en\n");
  }

  private Path buildSmaller(String target, String name) throws IOException {
    long whole = Files.size(Jpkg.build(hello, target, out("whole-" + name)));
    Path cut = Jpkg.build(hello, target, out(name), "--locales", "en");
    assertThat(whole - Files.size(cut)).isGreaterThan(LEAST_SAVING);
    return cut;
  }

  private Path out(String name) {
    return scratch.resolve(name);
  }

  private Command stock(String node, List<String> locales) {
    return sandbox.command(StockNode.binary(node), intl.resolve("main.js"), locales);
  }

  private void tool(String line) throws IOException {
    Command.of(List.of(line.split(" "))).in(scratch).run().succeeded();
  }

  private static Result build(Object... args) throws IOException {
    return Jpkg.command("build", args).run();
  }

  private static long stockSize(String target) throws IOException {
    return Files.size(StockNode.binary(target));
  }

  private static String print(Command app, String lang) throws IOException {
    return app.unset("LC_ALL").env("LANG", lang).env("TZ", "UTC").run().succeeded().out();
  }
}
