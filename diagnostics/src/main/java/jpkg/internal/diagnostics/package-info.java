/** What jpkg has to tell its user, as data, and the catalogue of the kinds. */
@NullMarked
package jpkg.internal.diagnostics;

import org.jspecify.annotations.NullMarked;
