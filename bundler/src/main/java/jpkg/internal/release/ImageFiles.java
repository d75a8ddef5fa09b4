package jpkg.internal.release;

import static jpkg.internal.release.ImageJson.list;
import static jpkg.internal.release.ImageJson.part;

import com.google.gson.JsonArray;
import java.io.IOException;
import java.io.OutputStream;
import java.security.DigestInputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import jpkg.internal.fetch.Digests;
import jpkg.internal.json.Json;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/** The files that a container of an image sees. Paths have no slash at either end. */
final class ImageFiles {
  private static final String WHITEOUT = ".wh.";
  private static final String OPAQUE = ".wh..wh..opq";
  private static final int MOST_LINKS = 40;

  private record Member(Layer layer, TarArchiveEntry entry) {}

  private final Image image;
  private final TreeMap<String, Member> members = new TreeMap<>();

  /** Reads every layer, and holds it to the digest that the configuration has for it. */
  ImageFiles(Image image) throws IOException {
    this.image = image;
    JsonArray digests = list(part(image.config(), "rootfs"), "diff_ids");
    if (digests.size() != image.layers().size()) {
      throw new IOException("its manifest and its configuration list different layers");
    }
    for (int i = 0; i < digests.size(); i++) {
      if (!apply(image.layers().get(i)).equals(Json.text(digests.get(i)))) {
        throw new IOException(
            "its layer " + (i + 1) + " doesn't have the digest " + digests.get(i));
      }
    }
  }

  Image image() {
    return image;
  }

  /** The names of all files, without their folders. */
  Set<String> names() {
    return members.keySet().stream().map(ImageFiles::nameOf).collect(Collectors.toSet());
  }

  boolean isFolder(String path) {
    Member member = members.get(realPath(path));
    return member != null && member.entry().isDirectory();
  }

  Optional<byte[]> read(String path) throws IOException {
    Member member = members.get(realPath(path));
    if (member != null) {
      TarArchiveEntry wanted = member.entry();
      String name = Tars.normalize(wanted.isLink() ? wanted.getLinkName() : wanted.getName());
      try (var tar = new TarArchiveInputStream(member.layer().openTar())) {
        for (var entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
          if (Tars.normalize(entry.getName()).equals(name)) {
            return Optional.of(tar.readAllBytes());
          }
        }
      }
    }
    return Optional.empty();
  }

  /** Where the symbolic links on the way lead. */
  String realPath(String path) {
    return realPath(path, MOST_LINKS);
  }

  private String realPath(String path, int linksLeft) {
    for (int end = 1; end <= path.length() && linksLeft > 0; end++) {
      boolean endsName = end == path.length() || path.charAt(end) == '/';
      Member member = endsName ? members.get(path.substring(0, end)) : null;
      if (member != null && member.entry().isSymbolicLink()) {
        String target = member.entry().getLinkName();
        String from = target.startsWith("/") ? "" : path.substring(0, end) + "/../";
        return realPath(Tars.normalize(from + target + path.substring(end)), linksLeft - 1);
      }
    }
    return path;
  }

  /**
   * Lays it over the lower layers, and gives its tar's digest. A whiteout hides only their files.
   */
  private String apply(Layer layer) throws IOException {
    var hash = Digests.startSha256();
    Map<String, Member> added = new HashMap<>();
    try (var in = new DigestInputStream(layer.openTar(), hash);
        var tar = new TarArchiveInputStream(in)) {
      for (var entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
        String path = Tars.normalize(entry.getName());
        String name = nameOf(path);
        String folder = path.substring(0, path.length() - name.length());
        if (name.equals(OPAQUE)) {
          removeAllUnder(folder);
        } else if (name.startsWith(WHITEOUT)) {
          String hidden = folder + name.substring(WHITEOUT.length());
          members.remove(hidden);
          removeAllUnder(hidden + "/");
        } else {
          added.put(path, new Member(layer, entry));
        }
      }
      in.transferTo(OutputStream.nullOutputStream());
    }
    members.putAll(added);
    return Digests.ofBlob(hash);
  }

  private void removeAllUnder(String prefix) {
    members.subMap(prefix, prefix + Character.MAX_VALUE).clear();
  }

  private static String nameOf(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }
}
