package jpkg.internal.release;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.fetch.Platform;
import jpkg.internal.glob.GlobList;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Options;
import jpkg.internal.model.Product;
import jpkg.internal.model.Reporter;
import jpkg.internal.resolve.PackageJson;
import jpkg.internal.vfs.Content;
import jpkg.internal.vfs.SlashPaths;
import org.jspecify.annotations.Nullable;

/** What the main npm package keeps, so that it can still be imported. */
record NpmLibrary(Edition edition, Product.Library library, Path folder, Reporter reporter) {
  /** Absent if the app is no library, or none that could be installed. */
  static @Nullable NpmLibrary of(Edition edition, BuildRequest request, Reporter reporter) {
    Product product = edition.product();
    Product.Library library = product.npm() == null ? null : product.npm().library();
    if (library == null || product.folder() == null) {
      return null;
    } else if (request.isOn(Options.SOURCELESS)) {
      throw Failure.usage(
          product.packageName()
              + " is a library too, and with --sourceless its npm package would have no code to import",
          "Publish the executables under another --name, or take npm out of --formats.");
    } else if (!library.unpublished().isEmpty()) {
      reporter.report(
          Finding.warning(
                  DiagnosticId.LIBRARY_LEFT_OUT,
                  "its npm package gets only the commands, since its library needs "
                      + String.join(", ", library.unpublished())
                      + ", which no registry has",
                  "Publish those, or bundle them and move them to \"devDependencies\".")
              .at(PackageJson.FILE_NAME));
      return null;
    }
    return new NpmLibrary(edition, library, product.folder(), reporter);
  }

  JsonObject fields() {
    return library.fields();
  }

  /**
   * They come from the executables, so that nothing private is among them. Each has its own addons.
   */
  List<Packed> files(Shelf shelf) throws IOException {
    var shipped = new TreeMap<String, byte[]>();
    for (Platform platform : edition.platforms()) {
      shipped.putAll(shelf.ownFiles(platform));
    }
    String main = main();
    if (main != null && !shipped.containsKey(main)) {
      reporter.report(
          Finding.warning(
                  DiagnosticId.LIBRARY_LEFT_OUT,
                  "its npm package can't be imported, since the build leaves out its \"main\", "
                      + main,
                  "Mend \"main\", or name that file under \"assets\" if it may be published.")
              .at(PackageJson.FILE_NAME));
    }
    GlobList published = library.files();
    // npm publishes the main file, whatever "files" says.
    shipped
        .keySet()
        .removeIf(path -> published != null && !published.covers(path) && !path.equals(main));
    var files = new ArrayList<Packed>();
    shipped.forEach(
        (path, bytes) ->
            files.add(
                Files.isExecutable(folder.resolve(path))
                    ? Packed.program(path, Content.of(bytes))
                    : Packed.file(path, Content.of(bytes))));
    return files;
  }

  /** Its path in the package, if the field names a file outright. */
  private @Nullable String main() {
    Path file =
        folder.resolve(Objects.toString(new PackageJson(fields()).text("main"), "")).normalize();
    return Files.isRegularFile(file) ? SlashPaths.relative(folder, file) : null;
  }
}
