/** The packer: it turns what ships into the tree of a backpack. */
@NullMarked
package jpkg.internal.pack;

import org.jspecify.annotations.NullMarked;
