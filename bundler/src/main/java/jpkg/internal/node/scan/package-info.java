/** Finds what a script names, without parsing it. */
@NullMarked
package jpkg.internal.node.scan;

import org.jspecify.annotations.NullMarked;
