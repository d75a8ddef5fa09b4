package jpkg.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import jpkg.internal.testing.Tree;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Dry runs of a member of a pnpm workspace, whose warnings give their files in every way. */
class AllowTest {
  private static final String PLATFORM = "unsupported-platform";
  private static final String RESERVED = "name-reserved";
  private static final String KEY = "unknown-config-key";

  @TempDir Path temp;
  private final ByteArrayOutputStream screen = new ByteArrayOutputStream();

  @BeforeEach
  void writeWorkspace() {
    Tree.write(
        temp,
        """
        package.json: {"private": true, "workspaces": ["packages/*"]}
        node_modules/.pnpm/@s+unix@1/node_modules/@s/unix/package.json: {"name": "@s/unix", "version": "1.0.0", "os": ["linux"]}
        node_modules/.pnpm/@s+unix@1/node_modules/@s/unix/index.js
        packages/app/node_modules/@s/unix -> ../../../../node_modules/.pnpm/@s+unix@1/node_modules/@s/unix
        packages/app/node_modules/shared -> ../../common
        packages/app/index.js: require('shared')
        packages/common/package.json: {"name": "shared", "version": "1.0.0"}
        packages/common/index.js: require('./aux.js')
        packages/common/aux.js
        """);
    allow("[]");
  }

  @Test
  void aStrictBuildSaysHowToAcceptItsWarnings() {
    assertThat(build("--strict")).isOne();
    assertThat(warnings()).containsExactlyInAnyOrder(PLATFORM, RESERVED, KEY);
    String advice = printed().replaceFirst("(?s).*\\[strict]\n.*? (--allow \\S+)\\..*", "$1");

    assertThat(build("--strict " + advice)).isZero();
    assertThat(warnings()).isEmpty();
  }

  @Test
  void flagsAndTheKeyAddUp() {
    allow("'name-reserved'");
    assertThat(build("--strict --allow " + KEY)).isOne();
    assertThat(warnings()).containsExactly(PLATFORM);
    assertThat(build("--strict --allow " + KEY + " --allow Unsupported-Platform")).isZero();
  }

  @Test
  void pkgsCommandLineTakesThemToo() {
    allow("['name-reserved, unknown-config-key']");
    assertThat(run(". --dry-run -t win --strict --allow " + PLATFORM)).isEqualTo(2);
    assertThat(printed()).containsOnlyOnce("> Warning").contains("bytecode [source-ships]\n");
    assertThat(run(". --dry-run -t win --strict --allow source-ships --allow " + PLATFORM))
        .isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          unknown-config-key   | 'file': 'package.json'                     | true
          unknown-config-key   | 'file': '.\\\\Package.JSON'                | true
          unknown-config-key   | 'package': 'app'                           | true
          unknown-config-key   | 'package': 'shared'                        | false
          unknown-config-key   | 'file': ['*.json', '!package.json']        | false
          unsupported-platform | 'package': '@s/unix'                       | true
          unsupported-platform | 'package': ['other', '@s/*']               | true
          unsupported-platform | 'file': 'node_modules/@s/unix'             | true
          unsupported-platform | 'package': 'unix'                          | false
          unsupported-platform | 'package': 'app'                           | false
          unsupported-platform | 'file': 'package.json'                     | false
          name-reserved        | 'file': '../common/aux.js'                 | true
          name-reserved        | 'file': '**/aux.js', '//': 'never on disk' | true
          name-reserved        | 'package': 'shared'                        | true
          name-reserved        | 'package': 'app'                           | false
          name-reserved        | 'package': 'shared', 'file': 'other.js'    | false
          """)
  void anEntryIsNarrowed(String id, String scope, boolean accepted) {
    allow("[{'id': '" + id + "', " + scope + "}]");
    assertThat(build("")).isZero();
    assertThat(warnings())
        .containsExactlyInAnyOrderElementsOf(
            List.of(PLATFORM, RESERVED, KEY).stream()
                .filter(each -> !accepted || !each.equals(id))
                .toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          ['name_reservd']                               | Did you mean name-reserved?
          ['name-reserved', 'xyz']                       | "pkg.allow[1]" is wrong: no message has the id "xyz"
          true                                           | "pkg.allow" names no id
          [{'file': 'a.js'}]                             | "pkg.allow[0]" names no id
          {'name-reserved': ['a.js']}                    | unknown key "name-reserved"
          [{'id': 'name-reserved', 'files': 'a.js'}]     | unknown key "files"
          [{'id': 'name-reserved', 'file': null}]        | empty "file"
          [{'id': 'name-reserved', 'file': 7}]           | "pkg.allow[0].file" is a number
          [{'id': 'name-reserved', 'package': 'a@1.0'}]  | no version
          """)
  void aWrongEntryStopsTheBuildAtOnce(String value, String words) {
    allow(value);
    assertThat(build("")).isOne();
    assertThat(printed()).startsWith("error: package.json: ").contains(words);
  }

  @Test
  void anUnknownIdIsAUsageError() {
    assertThat(build("--allow name-reserve")).isEqualTo(2);
    assertThat(printed()).startsWith("error: ").contains("Did you mean name-reserved?");
    assertThat(build("--allow all")).isEqualTo(2);
    assertThat(printed()).doesNotContain("Did you mean");
  }

  @Test
  void anErrorCannotBeAccepted() {
    Tree.write(temp, "packages/app/a:b.txt");
    assertThat(build("")).isOne();
    assertThat(printed()).doesNotContain("accept only warnings");
    assertThat(build("--allow name-not-on-target," + RESERVED)).isOne();
    assertThat(printed()).containsOnlyOnce("accept only warnings").doesNotContain(RESERVED);
  }

  private void allow(String value) {
    String manifest =
        "{'name': 'app', 'dependencies': {'@s/unix': '1', 'shared': '*'}, 'pkg': {'asets': [], 'allow': %s}}";
    Tree.write(temp, "packages/app/package.json: " + manifest.formatted(value).replace('\'', '"'));
  }

  private int build(String flags) {
    return run("build --dry-run -q -t win " + flags);
  }

  private int run(String line) {
    screen.reset();
    var environment =
        Map.of("JPKG_CACHE", temp.resolve("cache").toString(), "JPKG_RUNTIME_SOURCE", "npm");
    var console = new Console(screen, screen, temp.resolve("packages/app"), environment, false);
    return Main.run(List.of(line.strip().split(" ")), console);
  }

  private String printed() {
    return screen.toString(UTF_8);
  }

  private List<String> warnings() {
    return Pattern.compile("(?m)^warning: .* \\[(.+)]$")
        .matcher(printed())
        .results()
        .map(line -> line.group(1))
        .toList();
  }
}
