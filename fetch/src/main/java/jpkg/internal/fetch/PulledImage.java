package jpkg.internal.fetch;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/** A registry's image, in the cache. Each part is pulled when it is first asked for. */
public final class PulledImage implements ImageStore {
  private final ImageName name;
  private final FetchSettings settings;
  private final FetchListener listener;
  private final Path scratch;
  private @Nullable Registry registry;

  /** {@code scratch} is an empty folder. */
  public PulledImage(ImageName name, FetchSettings settings, FetchListener listener, Path scratch) {
    this.name = name;
    this.settings = settings;
    this.listener = listener;
    this.scratch = scratch;
  }

  /** A tag can move, so only {@code --offline} trusts what it stood for last time. */
  @Override
  public Path root() throws IOException {
    if (name.hasDigest()) {
      return manifest(name.version());
    }
    Path tag = settings.cache().images().resolve("tag-" + Digests.key(name.toString()));
    if (settings.offline() && Files.exists(tag)) {
      return manifest(Files.readString(tag));
    }
    Path latest = scratch.resolve("manifest");
    registry().downloadManifest(name.version(), latest);
    String digest = Digests.ofBlob(latest);
    Path cached = cached(digest, file -> Files.copy(latest, file));
    if (!Files.exists(tag) || !Files.readString(tag).equals(digest)) {
      Path next = Files.writeString(Path.of(tag + "." + UUID.randomUUID()), digest);
      Files.move(next, tag, StandardCopyOption.ATOMIC_MOVE);
    }
    return cached;
  }

  @Override
  public boolean has(String digest) {
    return true;
  }

  @Override
  public Path manifest(String digest) throws IOException {
    return cached(digest, file -> registry().downloadManifest(digest, file));
  }

  @Override
  public Path blob(String digest) throws IOException {
    return cached(digest, file -> registry().downloadBlob(digest, file));
  }

  private Path cached(String digest, IOConsumer<Path> download) throws IOException {
    if (!digest.matches(ImageName.DIGEST)) {
      throw new IOException("a part of it has no SHA-256 digest");
    }
    String folder = digest.replace(':', '-');
    // Progress shows this name.
    String fileName = folder.substring(0, "sha256-".length() + 12);
    CacheEntry.Filler filler =
        (files, unused) -> {
          download.accept(files.resolve(fileName));
          String actual = Digests.ofBlob(files.resolve(fileName));
          if (!actual.equals(digest)) {
            String fix =
                "The download was discarded. Check the registry, and any proxy on the way.";
            throw ErrorText.checksum("a part of " + name, digest, actual, fix);
          }
        };
    var entry = new CacheEntry(settings.cache().images().resolve(folder), listener);
    Path file = entry.ensure(filler).resolve(fileName);
    return Digests.ofBlob(file).equals(digest) ? file : entry.replace(filler).resolve(fileName);
  }

  private Registry registry() {
    if (settings.offline()) {
      throw new Failure(
          DiagnosticId.OFFLINE,
          "--offline forbids pulling it, and the cache doesn't have all of it",
          "Release once without --offline, for the same targets.");
    }
    if (registry == null) {
      registry = new Registry(name, settings, listener);
    }
    return registry;
  }
}
