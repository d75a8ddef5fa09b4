/** The records of a JVM app. */
@NullMarked
package jpkg.internal.model.jvm;

import org.jspecify.annotations.NullMarked;
