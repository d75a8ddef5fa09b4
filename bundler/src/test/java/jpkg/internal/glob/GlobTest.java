package jpkg.internal.glob;

import static jpkg.internal.testing.Tree.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonArray;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import jpkg.internal.testing.Oracles;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GlobTest {
  private static final List<String> NAME_PATTERNS =
      List.of(
          "a",
          "lib",
          "*",
          "**",
          "*.js",
          "a*",
          "?",
          "?.js",
          "*.*",
          ".*",
          "[a-c]",
          "[!a].js",
          "[[:digit:]]*",
          "{a,lib}",
          "*.{js,json}",
          "{a,b{,.js}}",
          "{1..3}.js",
          "@(a|lib)",
          "+(a|b)",
          "*(a).js",
          "?(a)b",
          "(a|b)",
          "a!(.js)",
          "*b*",
          "é*");
  private static final List<String> NAMES =
      List.of(
          "a", "b", "ab", "lib", "a.js", "b.js", "aa.js", "2.js", "a.json", ".a", ".a.js", "é b");

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void agreesWithPicomatch(boolean dots) throws IOException {
    var random = new Random(1);
    var cases = new ArrayList<List<String>>();
    while (cases.size() < 20_000) {
      String glob = join(NAME_PATTERNS, random);
      // Whether picomatch lets a closing /** match nothing depends on what stands before it.
      cases.add(List.of(glob.endsWith("/**") ? glob + "/*" : glob, join(NAMES, random)));
    }
    JsonArray expected =
        Oracles.evaluate(
                24,
                "input.cases.map(([glob, path]) => require(input.picomatch)(glob, {dot: input.dots, posix: true})(path))",
                Map.of(
                    "picomatch",
                    Oracles.npmPackage("picomatch", "4.0.7").toString(),
                    "dots",
                    dots,
                    "cases",
                    cases))
            .getAsJsonArray();
    var wrong = new ArrayList<List<String>>();
    int matches = 0;
    for (int i = 0; i < cases.size(); i++) {
      String pattern = cases.get(i).get(0);
      boolean actual =
          (dots ? Glob.of(pattern) : Glob.skippingDots(pattern)).matches(cases.get(i).get(1));
      matches += actual ? 1 : 0;
      if (actual != expected.get(i).getAsBoolean()) {
        wrong.add(cases.get(i));
      }
    }
    assertThat(wrong).isEmpty();
    assertThat(matches).isGreaterThan(500);
  }

  private static String join(List<String> names, Random random) {
    return String.join(
        "/", random.ints(1 + random.nextInt(3), 0, names.size()).mapToObj(names::get).toList());
  }

  @ParameterizedTest
  @CsvSource({
    "views,views/a/b.ejs,true", "/views/,views/a,true", "./views/**,views/.a,true",
        "views,views2,false",
    "../shared/*,../shared/a,true", "**/a,../a,false", "x/../a,a,true",
        "pages/[id].js,pages/[id].js,true",
    "!(a).js,b.js,true", "!(a).js,a.js,false"
  })
  void coversWhatPkgDoes(String glob, String path, boolean covered) {
    assertThat(GlobList.of(List.of(glob), Glob::of).covers(path)).isEqualTo(covered);
  }

  @Test
  void aNegationExcludesWhereverItStands() {
    GlobList list = GlobList.of(List.of("!**/*.map", "dist"), Glob::of);
    assertThat(list.covers("dist/a.js")).isTrue();
    assertThat(list.covers("dist/a.js.map")).isFalse();
  }

  @Test
  void refusesGlobsPastItsLimits() {
    for (String glob :
        List.of("{a,b}".repeat(40), "{1..999999}", "a".repeat(2000), "@(".repeat(99) + ")")) {
      assertThatThrownBy(() -> Glob.of(glob)).isInstanceOf(IllegalArgumentException.class);
    }
  }

  @Test
  void neverBacktracks() {
    assertThat(Glob.of("*a".repeat(100) + "b*").matches("a".repeat(255))).isFalse();
    assertThat(Glob.of("+(+(+(+(a|aa))))b*").matches("a".repeat(255))).isFalse();
    assertThat(Glob.of("**/a/".repeat(50) + "b").matches("a/".repeat(200) + "c")).isFalse();
  }

  @Test
  void anyTextIsAGlobAndMatchesItselfWhenEscaped() {
    var random = new Random(2);
    String alphabet = "ab.*?[]{}()|!@+,\\-:^/";
    for (int round = 0; round < 30_000; round++) {
      var text = new StringBuilder();
      random
          .ints(1 + random.nextInt(12), 0, alphabet.length())
          .forEach(i -> text.append(alphabet.charAt(i)));
      Glob glob = Glob.of(text.toString());
      assertThat(!glob.matches("a/b.a") || (glob.covers("a/b.a/c") && glob.entersFolder("a")))
          .isTrue();
      IgnoreRule.parse(text.toString()).forEach(rule -> rule.matches("a/b", "b", true));
      String name = "x" + text.toString().replace("/", "");
      assertThat(Glob.of(Glob.escape(name)).matches(name)).as(name).isTrue();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "*.log,a/b.log,true",
    "/a.log,x/a.log,false",
    "a/b,x/a/b,false",
    "**/a/b,x/a/b,true",
    "a/**,a,false",
    "a/**,a/b/c,true",
    "a/,a,false",
    "'{a,b}',a,false",
    "(a),(a),true",
    "\\#a,#a,true",
    "'a  ',a,true",
    "*,.env,true",
    "'\uFEFFa\r\n',a,true"
  })
  void ignoreRulesAreGits(String line, String path, boolean matched) {
    String name = path.substring(path.lastIndexOf('/') + 1);
    assertThat(IgnoreRule.parse(line).get(0).matches(path, name, false)).isEqualTo(matched);
  }
}
