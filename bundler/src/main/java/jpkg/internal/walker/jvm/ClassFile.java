package jpkg.internal.walker.jvm;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * What one class names. Class names have slashes, as in a class file.
 *
 * @param path its place in its jar or folder
 * @param java the release that it was compiled for
 * @param preview whether it uses that release's preview features
 * @param mayStart whether it has a main method, or may inherit one
 * @param references the classes that it links to
 * @param strings its string constants that could name a class or a file
 * @param wantsCompiler whether it asks the runtime for the Java compiler
 */
public record ClassFile(
    String name,
    String path,
    int java,
    boolean preview,
    boolean mayStart,
    List<String> references,
    List<String> strings,
    boolean wantsCompiler) {
  private static final int MAGIC = 0xcafebabe;
  private static final int MAJOR_OF_JAVA_0 = 44;

  /** Nothing for a file that only has the name of a class, as an encrypted one does. */
  static Optional<ClassFile> parse(String path, byte[] bytes) {
    try {
      var header = ByteBuffer.wrap(bytes);
      if (header.getInt(0) != MAGIC) {
        return Optional.empty();
      }
      boolean preview = header.getShort(4) == -1;
      int java = header.getChar(6) - MAJOR_OF_JAVA_0;
      return Optional.of(new Parser(reader(bytes)).parse(path, java, preview));
    } catch (IndexOutOfBoundsException
        | IllegalArgumentException
        | NullPointerException malformed) {
      return Optional.empty();
    }
  }

  /** ASM refuses releases after its own, though the parts that are read here do not change. */
  public static ClassReader reader(byte[] bytes) {
    ByteBuffer.wrap(bytes).putInt(4, Opcodes.V17);
    return new ClassReader(bytes);
  }

  public static String packageOf(String className) {
    return className.substring(0, Math.max(0, className.lastIndexOf('/')));
  }

  /** The release from which a multi-release jar serves it, or 0. */
  int release() {
    String versions = "META-INF/versions/";
    String number = path.startsWith(versions) ? path.split("/", 4)[2] : "";
    return !number.isEmpty() && number.matches("\\d{1,4}") ? Integer.parseInt(number) : 0;
  }

  /** Whether a plain class loader finds it, which it does not under {@code BOOT-INF/classes}. */
  boolean isInPlace() {
    return release() > 0 || path.equals(name + ".class");
  }

  /** Its strings, spelled as the classes that they may name. */
  public List<String> namedClasses() {
    return strings.stream().map(text -> text.replace('.', '/')).toList();
  }

  private static final class Parser extends ClassVisitor {
    // The tags of the constant pool.
    private static final int CLASS = 7;
    private static final int STRING = 8;
    private static final int NAME_AND_TYPE = 12;
    private static final int METHOD_TYPE = 16;

    private static final int LONGEST_NAME = 200;

    private final ClassReader reader;
    private final char[] buffer;
    private final Set<String> references = new LinkedHashSet<>();
    private final List<String> strings = new ArrayList<>();
    private boolean hasMain;
    private boolean wantsCompiler;

    Parser(ClassReader reader) {
      super(Opcodes.ASM9);
      this.reader = reader;
      this.buffer = new char[reader.getMaxStringLength()];
    }

    ClassFile parse(String path, int java, boolean preview) {
      for (int i = 1; i < reader.getItemCount(); i++) {
        // The slot after a long or a double is empty.
        if (reader.getItem(i) > 0) {
          constant(reader.getItem(i));
        }
      }
      reader.accept(this, ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
      boolean inherits =
          !"java/lang/Object".equals(reader.getSuperName()) || reader.getInterfaces().length > 0;
      return new ClassFile(
          Objects.requireNonNull(reader.getClassName()),
          path,
          java,
          preview,
          hasMain || inherits,
          List.copyOf(references),
          List.copyOf(strings),
          wantsCompiler);
    }

    private void constant(int offset) {
      switch (reader.readByte(offset - 1)) {
        case CLASS -> {
          String name = reader.readUTF8(offset, buffer);
          descriptor(name.startsWith("[") ? name : "L" + name + ";");
        }
        case STRING -> {
          String text = reader.readUTF8(offset, buffer);
          if (!text.isEmpty() && text.length() <= LONGEST_NAME) {
            strings.add(text);
          }
        }
        case NAME_AND_TYPE -> {
          wantsCompiler |= reader.readUTF8(offset, buffer).equals("getSystemJavaCompiler");
          descriptor(reader.readUTF8(offset + 2, buffer));
        }
        case METHOD_TYPE -> descriptor(reader.readUTF8(offset, buffer));
        default -> {}
      }
    }

    private void descriptor(String descriptor) {
      for (int end = 0, start; (start = descriptor.indexOf('L', end)) >= 0; ) {
        end = descriptor.indexOf(';', start);
        references.add(descriptor.substring(start + 1, end).intern());
      }
    }

    @Override
    public @Nullable FieldVisitor visitField(
        int access, String name, String descriptor, String signature, Object value) {
      descriptor(descriptor);
      return null;
    }

    @Override
    public @Nullable MethodVisitor visitMethod(
        int access, String name, String descriptor, String signature, String[] exceptions) {
      hasMain |= name.equals("main");
      descriptor(descriptor);
      return null;
    }
  }
}
