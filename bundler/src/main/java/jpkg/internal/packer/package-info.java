/** The packer: it turns what ships into the tree of a backpack. */
@NullMarked
package jpkg.internal.packer;

import org.jspecify.annotations.NullMarked;
