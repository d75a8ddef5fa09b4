/** What is particular to JVM apps. */
@NullMarked
package jpkg.internal.jvm;

import org.jspecify.annotations.NullMarked;
