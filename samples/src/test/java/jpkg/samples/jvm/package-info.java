/** Tests of JVM apps. */
@NullMarked
package jpkg.samples.jvm;

import org.jspecify.annotations.NullMarked;
