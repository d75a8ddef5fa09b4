package jpkg.internal.walker.node;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import jpkg.internal.testing.Tree;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RelativePathsTest {
  @TempDir Path temp;

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '~',
      textBlock =
          """
          new Worker('./task.js') => true
          const file = path.resolve('task.js'); fork(file) => true
          fork('./lib/index.js') => true
          app.use(express.static('public')) => true
          fs.readFileSync(path.join('views', 'page.html')) => true
          fs.readdirSync('./views') => true
          new Worker(path.join(__dirname, 'task.js')) => false
          fork(require.resolve('./task.js')); new Worker(import.meta.resolve('./task.js')) => false
          spawnSync(process.execPath, ['task.js', 'a']) => true
          spawn('node', ['task.js'], { cwd: __dirname }); fork('task.js', { cwd }) => false
          new Worker('./absent.js') => false
          process.chdir(__dirname); new Worker('./task.js') => false
          fs.readFileSync('package.json'); fs.readFileSync('./README.md'); fs.readFileSync('tsconfig.json') => false
          fs.readdirSync('lib'); fs.readFileSync('.github/ci.yml'); express.static('.') => false
          fs.readFileSync(path.join(process.cwd(), 'views/page.html')) => false
          if (fs.existsSync('views/page.html')) fs.readFileSync('views/page.html') => false
          """)
  void aCommandThatNamesItsOwnFileFromTheWorkingFolderIsWarned(String code, boolean warns) {
    String files =
        "task.js\nlib/index.js\npublic/a.css\nviews/page.html\nREADME.md\ntsconfig.json\n.github/ci.yml\nmain.js: "
            + code;
    Tree.write(temp, files + "\npackage.json: {\"name\": \"a\", \"bin\": \"main.js\"}");
    assertThat(Tree.walk(temp).diagnostics())
        .map(found -> found.id().toString())
        .isEqualTo(warns ? List.of("relative-path") : List.of());

    Tree.write(temp, "package.json: {\"scripts\": {\"start\": \"node main.js\"}}");
    assertThat(Tree.walk(temp).diagnostics()).isEmpty();
  }
}
