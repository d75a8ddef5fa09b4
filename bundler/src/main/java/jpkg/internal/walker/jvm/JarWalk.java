package jpkg.internal.walker.jvm;

import java.util.List;
import jpkg.internal.model.jvm.JvmApp;

/**
 * A JVM app, with its classes.
 *
 * @param libraries every jar and folder, nested ones too, in the order of the search
 */
public record JarWalk(JvmApp app, List<Library> libraries) {}
