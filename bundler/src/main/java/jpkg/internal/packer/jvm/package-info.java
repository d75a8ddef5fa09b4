/** Makes the Java runtime that ships. */
@NullMarked
package jpkg.internal.packer.jvm;

import org.jspecify.annotations.NullMarked;
