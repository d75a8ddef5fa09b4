package jpkg.internal.model;

import java.nio.file.Path;
import java.util.List;

/**
 * The files that ship. Their paths are relative to {@code root}, with forward slashes.
 *
 * @param root the common ancestor on the build machine; it never reaches the output
 * @param files sorted by path
 * @param components the app's own comes first
 */
public record Shipment(
    Path root, String entry, List<ShippedFile> files, List<Component> components) {}
