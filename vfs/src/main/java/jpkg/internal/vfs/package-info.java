/** The backpack format, which docs/backpack-format.md specifies. */
@NullMarked
package jpkg.internal.vfs;

import org.jspecify.annotations.NullMarked;
