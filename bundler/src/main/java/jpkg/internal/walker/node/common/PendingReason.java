package jpkg.internal.walker.node.common;

import jpkg.internal.model.Reason;
import jpkg.internal.resolve.DiskEntry;
import org.jspecify.annotations.Nullable;

/** A {@link Reason}, while the root that paths are relative to is still unknown. */
public record PendingReason(Reason.Rule rule, @Nullable DiskEntry from, int line, String detail) {}
