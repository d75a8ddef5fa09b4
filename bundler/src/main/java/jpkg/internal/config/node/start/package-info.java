/** Works out how a project is started: from its scripts, or from what its framework has built. */
@NullMarked
package jpkg.internal.config.node.start;

import org.jspecify.annotations.NullMarked;
