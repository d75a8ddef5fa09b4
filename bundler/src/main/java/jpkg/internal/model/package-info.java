/** The immutable records that the stages hand each other, and the options of a build. */
@NullMarked
package jpkg.internal.model;

import org.jspecify.annotations.NullMarked;
