/**
 * What a Node executable needs beside the app's files: the bootstrap, code caches, resolved names.
 */
@NullMarked
package jpkg.internal.packer.node;

import org.jspecify.annotations.NullMarked;
