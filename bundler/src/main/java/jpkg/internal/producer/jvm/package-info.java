/** Joins a backpack to the code that unpacks it and starts the JVM. */
@NullMarked
package jpkg.internal.producer.jvm;

import org.jspecify.annotations.NullMarked;
