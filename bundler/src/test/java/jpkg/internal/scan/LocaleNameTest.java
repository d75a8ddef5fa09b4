package jpkg.internal.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LocaleNameTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '~',
      textBlock =
          """
          new Intl.NumberFormat('fr', { style: 'to' }) => fr
          Intl.DateTimeFormat(["fr-CA", `it`]) => fr-CA it
          day.toLocaleDateString('ja-JP-u-ca-japanese') => ja-JP
          'id'.localeCompare('to', 'sv') => sv
          a.localeCompare(f('id', 'to'), 'sv', {}) => sv
          n.toLocaleString(kind === 'id' ? 'fr' : 'es') => fr es
          n.toLocaleString(asked ?? 'fr') => fr
          n.toLocaleString(asked || ('fr')) => fr
          n.toLocaleString(new Intl.Locale('fr')) => fr
          const locale = 'fr', key = 'id'; n.toLocaleString(locale) => fr
          const list: string = ['fr', 'es']; new Intl.Collator(list) => fr es
          function show(n, locale = 'fr') { return n.toLocaleString(locale) } => fr
          const settings = { locale: 'pt-BR', script: 'zh-Hant' } => pt-BR zh-Hant
          const words = ['id', 'to', 'is', 'no', 'de'] => ~~
          a.localeCompare('id'); f(x, 'to') => ~~
          n.toLocaleString(get('id')); n.toLocaleString(user['to']) => ~~
          n.toLocaleString(undefined, { unit: 'id' }) => ~~
          let e = 'id'; e = other; n.toLocaleString(e) => ~~
          s.toLocaleUpperCase('tr-TR'); Intl.NumberFormat.supportedLocalesOf(['fr-FR']) => ~~
          // n.toLocaleString('fr') => ~~
          n.toLocaleString(['fr', ((( => fr
          """)
  void finds(String source, String tags) {
    assertThat(Script.read(source.getBytes(UTF_8), false).locales().stream().map(LocaleName::tag))
        .containsExactly(tags.isEmpty() ? new String[0] : tags.split(" "));
  }

  @Test
  void statementEndsWithoutASemicolon() {
    String source = "\r\nconst locale = 'fr'\r\nlog(a ? 'id' : 'to', n.toLocaleString(locale))";
    assertThat(Script.read(source.getBytes(UTF_8), false).locales())
        .containsExactly(new LocaleName("fr", 2, true));
  }
}
