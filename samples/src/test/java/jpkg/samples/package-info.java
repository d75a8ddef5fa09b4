/** Tests that build real executables and run them. */
@NullMarked
package jpkg.samples;

import org.jspecify.annotations.NullMarked;
