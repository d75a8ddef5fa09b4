package jpkg.internal.scan;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;

/** The short strings of a script, and what single names in it give away. */
final class Words {
  private static final int LONGEST = 200;

  final Set<String> strings = new HashSet<>();
  final Set<String> optionValues = new LinkedHashSet<>();
  boolean asksForPlatform;
  boolean locatesItself;
  boolean changesFolder;
  private final Tokens tokens;

  Words(Tokens tokens) {
    this.tokens = tokens;
    for (int i = 0; i < tokens.count(); i++) {
      take(i);
    }
    asksForPlatform |= strings.contains("darwin") || strings.contains("win32");
  }

  private void take(int i) {
    if (tokens.kind(i) == Tokens.NAME && tokens.length(i) > 2) {
      asksForPlatform |= tokens.is(i, "platform") || tokens.is(i, "arch");
      changesFolder |= tokens.is(i, "chdir");
      locatesItself = locatesItself || locates(i);
    } else if (tokens.isText(i) && tokens.length(i) <= LONGEST) {
      String text = tokens.text(i);
      strings.add(text);
      if (tokens.kind(i) == Tokens.STRING && ":[?".indexOf(tokens.kind(i - 1)) >= 0) {
        optionValues.add(text);
      }
    }
  }

  private boolean locates(int i) {
    if (!tokens.isProperty(i)) {
      return tokens.is(i, "__dirname") || tokens.is(i, "__filename");
    }
    return tokens.is(i - 2, "import")
        || (tokens.is(i - 2, "require") && tokens.is(i, "resolve"))
        || (tokens.is(i - 2, "module") && tokens.name(i).matches("filename|paths?"));
  }
}
