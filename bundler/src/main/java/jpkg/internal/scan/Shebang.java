package jpkg.internal.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A script's {@code #!} line. */
public record Shebang(List<String> words) {
  /** This much of a file holds all of the line that any system reads. */
  public static final int LONGEST = 1024;

  /** Absent if the file's first bytes are no such line. */
  public static Optional<Shebang> of(byte[] head) {
    String text = new String(head, 0, Math.min(head.length, LONGEST), UTF_8);
    if (!text.startsWith("#!")) {
      return Optional.empty();
    }
    String line = text.substring(2).split("[\r\n]", 2)[0].strip();
    return Optional.of(new Shebang(List.of(line.split("\\s+", -1))));
  }

  /** Also for {@code nodejs}, {@code ts-node} and the like. */
  public boolean isForNode() {
    return programs().anyMatch(name -> name.contains("node"));
  }

  /** The shell or other language that it is written in, where that is known and is not Node's. */
  public Optional<String> otherInterpreter() {
    return programs()
        .filter(name -> !isForNode() && name.matches("(ba|da|z|k)?sh|(python|perl|ruby)[\\d.]*"))
        .findFirst();
  }

  /** The flags that it gives to Node, each joined to its value by {@code =}. */
  public List<String> nodeFlags() {
    var flags = new ArrayList<String>();
    for (String word :
        words.stream().dropWhile(word -> !fileName(word).endsWith("node")).skip(1).toList()) {
      if (word.startsWith("-")) {
        flags.add(word.equals("-r") ? "--require" : word);
      } else if (flags.isEmpty()) {
        break;
      } else {
        String flag = flags.remove(flags.size() - 1);
        flags.add(flag + (flag.contains("=") ? " " : "=") + word);
      }
    }
    return flags;
  }

  private Stream<String> programs() {
    return words.stream().map(Shebang::fileName);
  }

  private static String fileName(String word) {
    return word.substring(word.lastIndexOf('/') + 1);
  }
}
