/** Puts a payload into an ELF, PE or Mach-O executable, and finds it there again. */
@NullMarked
package jpkg.internal.exe;

import org.jspecify.annotations.NullMarked;
