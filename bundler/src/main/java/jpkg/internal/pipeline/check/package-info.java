/** Runs an app under plain Node and as its executable, and says how and why the two differ. */
@NullMarked
package jpkg.internal.pipeline.check;

import org.jspecify.annotations.NullMarked;
