package jpkg.internal.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.format.FormatException;
import jpkg.internal.format.container.Container;
import jpkg.internal.format.container.Stubs;
import jpkg.internal.model.Component;
import jpkg.internal.model.Provenance;
import jpkg.internal.model.ProvenanceReader;
import jpkg.internal.model.node.BuiltStart;
import jpkg.internal.vfs.BackpackEntry;
import jpkg.internal.vfs.BackpackReader;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** An executable that jpkg made, with every byte of its payload checked. Nothing in it is run. */
public final class PackagedApp implements Closeable {
  /** A shipped path: why it ships, and what the backpack holds there. */
  record Item(Provenance.File origin, BackpackEntry entry) {
    String path() {
      return origin.path();
    }
  }

  private final PlainForm plain;
  private final FileChannel channel;
  private final BackpackReader backpack;
  private final Provenance provenance;
  private final List<Item> items = new ArrayList<>();
  private final String format;
  private final List<String> runtimeOptions;
  private final List<String> locales;
  final @Nullable BuiltStart start;
  private final long backpackSize;

  private PackagedApp(PlainForm plain, FileChannel channel, Container.Payload payload)
      throws IOException {
    var source = new JoinedSpans(channel, payload.pieces());
    this.plain = plain;
    this.channel = channel;
    backpack = BackpackReader.open(source);
    payload.verify(HexFormat.of().parseHex(backpack.digest()));
    backpack.verify();
    if (backpack.find(Provenance.PATH).isEmpty()) {
      throw new FormatException("it does not say what it holds");
    }
    provenance = ProvenanceReader.read(backpack.read(Provenance.PATH));
    for (var shipped : provenance.files()) {
      var entry = backpack.find(provenance.mount() + "/" + shipped.path());
      items.add(
          new Item(
              shipped, entry.orElseThrow(() -> new FormatException("it lacks " + shipped.path()))));
    }
    format = payload.format();
    var options = "meta/" + Provenance.RUNTIME_OPTIONS_NAME;
    runtimeOptions =
        backpack.find(options).isEmpty()
            ? payload.runtimeOptions()
            : Arrays.stream(new String(backpack.read(options), UTF_8).split("\0"))
                .filter(option -> !option.isEmpty())
                .toList();
    var kept = "meta/" + Provenance.LOCALES_NAME;
    locales =
        backpack.find(kept).isEmpty()
            ? List.of()
            : List.of(new String(backpack.read(kept), UTF_8).split(","));
    var noted = "meta/" + BuiltStart.FILE_NAME;
    start = backpack.find(noted).isEmpty() ? null : BuiltStart.read(backpack.read(noted));
    backpackSize = source.size();
  }

  /** Throws {@link Failure} unless the file is jpkg's and its payload is whole. */
  public static PackagedApp open(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      var cause = Files.exists(file) ? "this is not a file" : "there is no such file";
      throw refusal(
          DiagnosticId.NOT_A_FILE, file, cause, "Name an executable that jpkg has built.");
    }
    PlainForm plain = null;
    FileChannel channel = null;
    PackagedApp app = null;
    try {
      plain = PlainForm.of(file);
      channel = FileChannel.open(plain.file());
      var payload = plain.payload().orElseThrow(() -> foreign(file));
      app = new PackagedApp(plain, channel, payload);
      return app;
    } catch (FileSystemException unreadable) {
      throw unreadable;
    } catch (IOException e) {
      throw refusal(
          DiagnosticId.DAMAGED_EXECUTABLE,
          file,
          "the executable is damaged: " + e.getMessage(),
          "Download or build it again, and don't strip or edit it.");
    } finally {
      if (app == null) {
        IOUtils.close(channel, plain);
      }
    }
  }

  private static Failure foreign(Path file) {
    return refusal(
        DiagnosticId.NOT_PACKAGED,
        file,
        "this file holds no app that jpkg packaged",
        "If jpkg did build it, it has since been stripped or damaged: get it again.");
  }

  private static Failure refusal(DiagnosticId id, Path file, String cause, String fix) {
    return new Failure(Finding.error(id, cause, fix).at(file.toString()));
  }

  Provenance provenance() {
    return provenance;
  }

  /** The app's own package. A lone script has none, and goes by its name. */
  Component app() {
    var components = provenance.components();
    return !components.isEmpty() && components.get(0).own()
        ? components.get(0)
        : new Component("", "generic", provenance.entry(), null, null, true);
  }

  /** Sorted by path. */
  List<Item> items() {
    return items;
  }

  InputStream read(Item item) throws IOException {
    return backpack.open(item.entry().path());
  }

  Optional<byte[]> runtimeLicense() throws IOException {
    return backpack.find(Provenance.RUNTIME_LICENSE_PATH).isPresent()
        ? Optional.of(backpack.read(Provenance.RUNTIME_LICENSE_PATH))
        : Optional.empty();
  }

  String digest() {
    return backpack.digest();
  }

  /** It reads the whole file. */
  Optional<Signature> signature() {
    return Signature.of(plain.given(), format);
  }

  /** Of the executable inside a compact one. It reads all of that. */
  Optional<Signature> unpackedSignature() {
    return plain.isUnpacked() && provenance.kind().equals("node")
        ? Signature.of(plain.file(), format)
        : Optional.empty();
  }

  PlainForm plain() {
    return plain;
  }

  /** The software in the executable, but for the runtime. */
  List<Component> components() {
    var all = new ArrayList<>(provenance.components());
    stubLibraries().forEach(library -> all.add(componentOf(library)));
    return all;
  }

  List<Stubs.Library> stubLibraries() {
    return plain.isUnpacked() ? Stubs.librariesIn(format) : List.of();
  }

  static Component componentOf(Stubs.Library library) {
    return new Component("", "generic", library.name(), null, library.license(), false);
  }

  String format() {
    return format;
  }

  List<String> runtimeOptions() {
    return runtimeOptions;
  }

  /** The languages that {@code --locales} kept; none if it dropped nothing. */
  List<String> locales() {
    return locales;
  }

  long backpackSize() {
    return backpackSize;
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(channel, plain);
  }
}
