/** Arms Node's single-executable hook: the blob that it reads, and the fuse that makes it look. */
@NullMarked
package jpkg.internal.producer.node;

import org.jspecify.annotations.NullMarked;
