package jpkg.internal.fetch;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;

/** The two files that jpkg takes from a download. Either may be missing. */
record UnpackedNode(Path binary, Path license, boolean isRepack) {
  /** {@code binary} is its path below the archive's top folder. */
  static UnpackedNode from(Path archive, String binary, Path folder, boolean isRepack)
      throws IOException {
    Archives.unpack(
        archive, folder, member -> member.equals(binary) || member.equals(NodeRuntime.LICENSE));
    return new UnpackedNode(folder.resolve(binary), folder.resolve(NodeRuntime.LICENSE), isRepack);
  }

  UnpackedNode requireWhole(Target target) {
    for (Path part : List.of(binary, license)) {
      if (!Files.isRegularFile(part)) {
        throw new Failure(
            DiagnosticId.DAMAGED_ARCHIVE,
            "what was fetched for " + target + " has no " + part.getFileName(),
            "Check the mirror or registry that served it.");
      }
    }
    return this;
  }
}
