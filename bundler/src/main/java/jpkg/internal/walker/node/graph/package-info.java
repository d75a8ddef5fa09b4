/** What code names: imports, paths and the starts of computed names. */
@NullMarked
package jpkg.internal.walker.node.graph;

import org.jspecify.annotations.NullMarked;
