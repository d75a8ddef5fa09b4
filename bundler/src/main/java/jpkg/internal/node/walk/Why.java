package jpkg.internal.node.walk;

import jpkg.internal.app.Reason;
import jpkg.internal.node.resolve.DiskEntry;
import org.jspecify.annotations.Nullable;

/** A {@link Reason}, while the root that paths are relative to is still unknown. */
record Why(Reason.Rule rule, @Nullable DiskEntry from, int line, String detail) {}
