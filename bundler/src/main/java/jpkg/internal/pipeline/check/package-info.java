/** Finds the files that an app uses under plain Node, and that its executable lacks. */
@NullMarked
package jpkg.internal.pipeline.check;

import org.jspecify.annotations.NullMarked;
