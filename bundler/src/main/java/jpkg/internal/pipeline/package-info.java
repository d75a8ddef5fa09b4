/** The pipeline that takes an app of any kind through the stages. */
@NullMarked
package jpkg.internal.pipeline;

import org.jspecify.annotations.NullMarked;
