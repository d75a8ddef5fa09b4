package jpkg.internal.glob;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/** Spells out the {@code {a,b}} and {@code {1..3}} of a glob. */
final class Braces {
  static final int MAX_SPELLINGS = 1000;

  private Braces() {}

  static List<String> expand(String pattern) {
    var done = new ArrayList<String>();
    var pending = new ArrayDeque<>(List.of(pattern));
    while (!pending.isEmpty()) {
      String next = pending.remove();
      List<String> spellings = expandFirst(next);
      if (spellings.isEmpty()) {
        done.add(next);
      }
      pending.addAll(spellings);
      if (done.size() + pending.size() > MAX_SPELLINGS) {
        throw tooMany();
      }
    }
    return done;
  }

  private static List<String> expandFirst(String pattern) {
    var opens = new ArrayDeque<Integer>();
    for (int i = 0; i < pattern.length(); i++) {
      char c = pattern.charAt(i);
      if (c == '\\') {
        i++;
      } else if (c == '{') {
        opens.push(i);
      } else if (c == '}' && !opens.isEmpty()) {
        int open = opens.pop();
        var spellings = new ArrayList<String>();
        for (String choice : choices(pattern.substring(open + 1, i))) {
          spellings.add(pattern.substring(0, open) + choice + pattern.substring(i + 1));
        }
        if (!spellings.isEmpty()) {
          return spellings;
        }
      }
    }
    return List.of();
  }

  private static List<String> choices(String body) {
    String[] listed = body.split("(?<!\\\\),", -1);
    if (listed.length > 1) {
      return List.of(listed);
    }
    if (body.matches("[a-zA-Z]\\.\\.[a-zA-Z]")) {
      return List.of("[" + body.replace("..", "-") + "]");
    }
    var numbers = new ArrayList<String>();
    if (body.matches("\\d{1,9}\\.\\.\\d{1,9}")) {
      int from = Integer.parseInt(body.substring(0, body.indexOf('.')));
      int to = Integer.parseInt(body.substring(body.lastIndexOf('.') + 1));
      if (Math.abs(to - from) >= MAX_SPELLINGS) {
        throw tooMany();
      }
      for (int n = Math.min(from, to); n <= Math.max(from, to); n++) {
        numbers.add(Integer.toString(n));
      }
    }
    return numbers;
  }

  private static IllegalArgumentException tooMany() {
    return new IllegalArgumentException("its braces give more than " + MAX_SPELLINGS + " globs");
  }
}
