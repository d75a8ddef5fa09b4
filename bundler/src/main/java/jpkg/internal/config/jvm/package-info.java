/** Reads and checks a JVM app's options. */
@NullMarked
package jpkg.internal.config.jvm;

import org.jspecify.annotations.NullMarked;
