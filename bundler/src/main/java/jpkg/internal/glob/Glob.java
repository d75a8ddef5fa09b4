package jpkg.internal.glob;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** A pattern over relative paths with forward slashes, in picomatch's dialect. */
public final class Glob {
  public static final int MAX_LENGTH = 1024;

  private final String source;
  private final boolean dots;
  private final List<List<NamePattern>> spellings = new ArrayList<>();

  private Glob(String source, boolean dots) {
    if (source.length() > MAX_LENGTH) {
      throw new IllegalArgumentException("it is longer than " + MAX_LENGTH + " characters");
    }
    this.source = source;
    this.dots = dots;
    for (String spelling : Braces.expand(source)) {
      var names = new ArrayList<NamePattern>();
      for (String name : spelling.split("/", -1)) {
        int last = names.size() - 1;
        if (name.equals("..") && last >= 0 && !names.get(last).matches("..")) {
          names.remove(last);
        } else if (!name.isEmpty() && !name.equals(".")) {
          names.add(new NamePattern(name, dots));
        }
      }
      spellings.add(names);
    }
  }

  /**
   * A glob whose wildcards match names that start with a dot, too.
   *
   * @throws IllegalArgumentException if the pattern is past a limit; the message says which
   */
  public static Glob of(String pattern) {
    return new Glob(pattern, true);
  }

  /** As {@link #of}, but a leading dot must be spelled out. */
  public static Glob skippingDots(String pattern) {
    return new Glob(pattern, false);
  }

  public boolean matches(String path) {
    return test(path, false);
  }

  /** Whether it matches the path or a folder above it. */
  public boolean covers(String path) {
    return test(path, true);
  }

  /** Whether it matches the path by spelling out some of its last name, unlike {@code dir/*}. */
  public boolean names(String path) {
    String[] names = split(path);
    for (List<NamePattern> spelling : spellings) {
      if (!spelling.isEmpty()
          && spelling.get(spelling.size() - 1).isSpecific()
          && reach(spelling, names, false).get(spelling.size())) {
        return true;
      }
    }
    return false;
  }

  /** Whether it may cover something in the folder. */
  public boolean entersFolder(String folder) {
    String[] names = split(folder);
    for (List<NamePattern> spelling : spellings) {
      if (!reach(spelling, names, true).isEmpty()) {
        return true;
      }
    }
    return false;
  }

  /** The paths, free of wildcards, at or below which all matches lie. */
  public List<String> bases() {
    var bases = new ArrayList<String>();
    for (List<NamePattern> spelling : spellings) {
      var names = new ArrayList<String>();
      for (int i = 0; i < spelling.size() && spelling.get(i).isLiteral(); i++) {
        names.add(spelling.get(i).literal());
      }
      String base = String.join("/", names);
      if (!bases.contains(base)) {
        bases.add(base);
      }
    }
    return bases;
  }

  /** A glob that matches exactly this text. */
  public static String escape(String text) {
    var escaped = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      escaped.append("\\*?[]{}()|".indexOf(c) >= 0 ? "\\" : "").append(c);
    }
    return escaped.toString();
  }

  @Override
  public String toString() {
    return source;
  }

  private boolean test(String path, boolean orAbove) {
    String[] names = split(path);
    for (List<NamePattern> spelling : spellings) {
      if (reach(spelling, names, orAbove).get(spelling.size())) {
        return true;
      }
    }
    return false;
  }

  private static String[] split(String path) {
    return path.isEmpty() ? new String[0] : path.split("/", -1);
  }

  /** The counts of patterns that can have been used up by the names. */
  private BitSet reach(List<NamePattern> patterns, String[] names, boolean stopAtMatch) {
    var reached = new BitSet();
    enter(patterns, 0, reached);
    for (String name : names) {
      if (reached.isEmpty() || (stopAtMatch && reached.get(patterns.size()))) {
        break;
      }
      var next = new BitSet();
      for (int i = reached.nextSetBit(0);
          i >= 0 && i < patterns.size();
          i = reached.nextSetBit(i + 1)) {
        NamePattern pattern = patterns.get(i);
        if (!pattern.isGlobstar()) {
          if (pattern.matches(name)) {
            enter(patterns, i + 1, next);
          }
        } else if (dots ? !name.equals("..") : !name.startsWith(".")) {
          enter(patterns, i, next);
        }
      }
      reached = next;
    }
    return reached;
  }

  private static void enter(List<NamePattern> patterns, int index, BitSet reached) {
    reached.set(index);
    for (int i = index; i < patterns.size() && patterns.get(i).isGlobstar(); i++) {
      reached.set(i + 1);
    }
  }
}
