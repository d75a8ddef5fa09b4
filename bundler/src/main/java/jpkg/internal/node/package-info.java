/** All that is particular to Node apps. This package joins the stages below it. */
@NullMarked
package jpkg.internal.node;

import org.jspecify.annotations.NullMarked;
