/** ELF, PE and Mach-O executables, for reading and writing. */
@NullMarked
package jpkg.internal.format;

import org.jspecify.annotations.NullMarked;
