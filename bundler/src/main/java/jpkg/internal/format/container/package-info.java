/** The ways in which a backpack stands in a file, and how to know one of jpkg's outputs. */
@NullMarked
package jpkg.internal.format.container;

import org.jspecify.annotations.NullMarked;
