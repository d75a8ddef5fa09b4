package jpkg.internal.pipeline;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.Shipment;
import jpkg.internal.model.ShippedFile;
import jpkg.internal.vfs.FileContent;

/** Refuses outputs that can't be written, or whose writing would lose something. */
final class OutputChecks {
  private static final String CHOOSE_ANOTHER = "Choose another place with --output or --out-path.";

  private OutputChecks() {}

  static void requireWritable(List<Path> outputs) {
    for (Path output : outputs) {
      if (Files.isDirectory(output)) {
        throw error(DiagnosticId.OUTPUT_IS_FOLDER, output, "the output is a folder");
      }
      if (Files.exists(output) && !Files.isRegularFile(output)) {
        throw error(DiagnosticId.OUTPUT_NOT_FILE, output, "the output is not a regular file");
      }
      if (outputs.indexOf(output) != outputs.lastIndexOf(output)) {
        throw error(DiagnosticId.OUTPUT_REPEATED, output, "two targets would write this same file");
      }
      Path folder = output.getParent();
      while (folder != null && !Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
        folder = folder.getParent();
      }
      if (folder == null || !Files.isDirectory(folder) || !Files.isWritable(folder)) {
        throw error(
            DiagnosticId.OUTPUT_UNWRITABLE,
            output,
            folder + " is not a folder that you can write to");
      }
    }
  }

  static void requireNotInputs(List<Path> outputs, List<Path> inputs) throws IOException {
    for (Path output : outputs) {
      for (Path input : Files.exists(output) ? inputs : List.<Path>of()) {
        if (Files.exists(input) && Files.isSameFile(input, output)) {
          throw error(
              DiagnosticId.OUTPUT_IS_INPUT, output, "the output is one of the build's inputs");
        }
      }
    }
  }

  static void requireNotShipped(List<Path> outputs, Shipment shipment) throws IOException {
    for (Path output : outputs) {
      if (Files.exists(output)) {
        requireNotInputs(List.of(output), namesakes(output, shipment));
      }
    }
  }

  /** The shipped files that may be the output, found without asking the disk about each. */
  private static List<Path> namesakes(Path output, Shipment shipment) throws IOException {
    String name = String.valueOf(output.getFileName());
    long size = Files.size(output);
    var found = new ArrayList<Path>();
    for (ShippedFile file : shipment.files()) {
      if (file.body() instanceof ShippedFile.Data data
          && data.content() instanceof FileContent content
          && content.size() == size) {
        found.add(content.file());
      } else if (file.path().endsWith(name)) {
        found.add(shipment.root().resolve(file.path()));
      }
    }
    return found;
  }

  private static Failure error(DiagnosticId id, Path output, String cause) {
    return new Failure(Finding.error(id, cause, CHOOSE_ANOTHER).at(output.toString()));
  }
}
