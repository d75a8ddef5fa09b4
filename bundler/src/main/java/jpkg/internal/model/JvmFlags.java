package jpkg.internal.model;

import java.util.List;
import jpkg.internal.model.Flag.Shape;

/** The flags that only JVM apps have. */
public final class JvmFlags {
  public static final Flag CLASS_PATH =
      Flag.of(
          "--class-path",
          Shape.TEXTS,
          "PATH",
          "For a jar: more jars and folders, written as for java. May be repeated.");
  public static final Flag MAIN_CLASS =
      Flag.of(
          "--main-class",
          Shape.TEXT,
          "CLASS",
          "For a jar: the class to start. Default: its Main-Class.");
  public static final Flag ADD_MODULES =
      Flag.of("--add-modules", Shape.LIST, "MODULE", "For a jar: more JDK modules to ship.");

  public static final List<Flag> ALL = List.of(CLASS_PATH, MAIN_CLASS, ADD_MODULES);

  private JvmFlags() {}
}
