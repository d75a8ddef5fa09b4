/** Makes the Java runtime that ships. */
@NullMarked
package jpkg.internal.jvm.image;

import org.jspecify.annotations.NullMarked;
