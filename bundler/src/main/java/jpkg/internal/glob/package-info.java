/** Globs in pkg's dialect, and ignore files in git's. */
@NullMarked
package jpkg.internal.glob;

import org.jspecify.annotations.NullMarked;
