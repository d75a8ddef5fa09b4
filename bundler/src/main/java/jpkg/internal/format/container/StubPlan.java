package jpkg.internal.format.container;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;

/** What a stub is to make of its frames. Each line is a letter, its text, and a zero. */
public final class StubPlan {
  /** In flags, this stands for the folder of the files. No argument can hold it. */
  public static final String FOLDER = "\0";

  private static final byte FOLDER_MARK = (byte) 0xFF;

  private final ByteArrayOutputStream lines = new ByteArrayOutputStream();

  /** {@code name} is that of the app's folder in the cache. */
  public StubPlan(String name) {
    add('N', name);
  }

  /** A part of what the frames decode to. The first file is the program to start. */
  public StubPlan file(String path, long offset, long size) {
    return add('F', offset + " " + size + " " + path);
  }

  /** Makes the program a JVM, which gets this part of a Windows command line before the user's. */
  public StubPlan startJava(String flags) {
    return add('J', flags);
  }

  /** A way to make the JVM's class-data archive. The first that works counts. */
  public StubPlan dumpClasses(String flags) {
    return add('D', flags);
  }

  private StubPlan add(char kind, String text) {
    for (byte each : (kind + text).getBytes(UTF_8)) {
      lines.write(each == 0 ? FOLDER_MARK : each);
    }
    lines.write(0);
    return this;
  }

  byte[] toBytes() {
    return lines.toByteArray();
  }
}
