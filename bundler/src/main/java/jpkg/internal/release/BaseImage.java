package jpkg.internal.release;

import static jpkg.internal.model.Options.TAR;
import static jpkg.internal.release.ImageJson.list;
import static jpkg.internal.release.ImageJson.part;
import static jpkg.internal.release.ImageJson.text;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.fetch.ErrorText;
import jpkg.internal.fetch.FetchListener;
import jpkg.internal.fetch.FetchSettings;
import jpkg.internal.fetch.ImageName;
import jpkg.internal.fetch.ImageStore;
import jpkg.internal.fetch.PulledImage;

/**
 * Finds the image for each CPU in what {@code --base-image} names: a registry's image, or a tar.
 */
record BaseImage(String reference, FetchSettings settings, FetchListener listener) {
  private static final int DEEPEST_INDEX = 4;
  private static final String FIX =
      "Name a Linux image in a registry that you can reach, or tar://FILE as `docker save` writes it.";

  /** The files of each of these architectures that it has, which is one at least. */
  Map<String, ImageFiles> fetch(Set<String> architectures, Path scratch) throws IOException {
    var found = new TreeMap<String, ImageFiles>();
    try {
      ImageStore store = open(Files.createTempDirectory(scratch, "base"));
      JsonElement root = ImageJson.read(store.root());
      for (String architecture : architectures) {
        Optional<Image> image = find(store, root, architecture, 0);
        if (image.isPresent()) {
          found.put(architecture, new ImageFiles(image.get()));
        }
      }
    } catch (InterruptedIOException e) {
      throw e;
    } catch (IOException e) {
      throw unusable(DiagnosticId.BAD_BASE_IMAGE, ErrorText.describe(e), FIX);
    } catch (Failure failure) {
      Finding error = failure.error();
      throw error.id() == DiagnosticId.DOWNLOAD_NOT_FOUND
          ? unusable(DiagnosticId.BAD_BASE_IMAGE, error.cause(), "Check its name and its tag.")
          : unusable(error.id(), error.cause(), error.fix());
    }
    if (found.isEmpty()) {
      String why = "it is not for Linux on " + String.join(" or ", architectures);
      throw unusable(DiagnosticId.BAD_BASE_IMAGE, why, FIX);
    }
    return found;
  }

  private ImageStore open(Path folder) throws IOException {
    if (reference.startsWith(TAR)) {
      return new SavedImage(Path.of(reference.substring(TAR.length())), folder);
    }
    ImageName name =
        ImageName.parse(reference)
            .orElseThrow(() -> new IOException("its name is not [HOST/]NAME[:TAG][@DIGEST]"));
    return new PulledImage(name, settings, listener, folder);
  }

  /** Searches a manifest, or an index and all that it lists. */
  private static Optional<Image> find(
      ImageStore store, JsonElement document, String architecture, int depth) throws IOException {
    if (ImageJson.object(document).has("config")) {
      return imageOf(store, document, architecture);
    }
    var entries = new ArrayList<>(list(document, "manifests").asList());
    entries.removeIf(entry -> depth == DEEPEST_INDEX || !mayLeadTo(architecture, entry));
    // The lowest variant of a CPU runs on the most machines.
    entries.sort(Comparator.comparing(entry -> text(part(entry, "platform"), "variant")));
    for (JsonElement entry : entries) {
      String digest = text(entry, "digest");
      if (store.has(digest)) {
        var image = find(store, ImageJson.read(store.manifest(digest)), architecture, depth + 1);
        if (image.isPresent()) {
          return image;
        }
      }
    }
    return Optional.empty();
  }

  /** An attestation states the platform unknown/unknown, and a nested index states none. */
  private static boolean mayLeadTo(String architecture, JsonElement entry) {
    JsonObject platform = part(entry, "platform");
    return text(entry, "mediaType").matches("|.*\\.(manifest|index)\\..*")
        && (platform.isEmpty() || isFor(architecture, platform));
  }

  private static Optional<Image> imageOf(
      ImageStore store, JsonElement manifest, String architecture) throws IOException {
    JsonObject descriptor = part(manifest, "config");
    // A signature or an SBOM has a manifest too, with a configuration of another type.
    if (!text(descriptor, "mediaType").matches("|.*\\.image\\.(config\\.)?v1\\+json")) {
      return Optional.empty();
    }
    JsonObject config = ImageJson.object(ImageJson.read(store.blob(text(descriptor, "digest"))));
    if (!isFor(architecture, config)) {
      return Optional.empty();
    }
    var layers = new ArrayList<Layer>();
    for (JsonElement layer : list(manifest, "layers")) {
      layers.add(Layer.of(store.blob(text(layer, "digest"))));
    }
    return Optional.of(new Image(config, layers));
  }

  private static boolean isFor(String architecture, JsonObject platform) {
    return text(platform, "os").equals("linux")
        && text(platform, "architecture").equals(architecture);
  }

  private Failure unusable(DiagnosticId id, String why, String fix) {
    String withoutLogin = reference.replaceFirst("^(?!tar:)(\\w+://)?[^/]*@(?=.*/)", "$1");
    return new Failure(
        Finding.error(id, "the base image can't be used: " + Texts.oneLine(why), fix)
            .at(withoutLogin));
  }
}
