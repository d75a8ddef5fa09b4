/** The files that a release page offers: archives and their checksums. */
@NullMarked
package jpkg.internal.release;

import org.jspecify.annotations.NullMarked;
