package jpkg.internal.format;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static jpkg.internal.format.StructWriter.roundUp;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import jpkg.internal.vfs.Content;

/** The resources of a PE file: a tree by type, name and language. */
final class PeResources {
  private static final int LEVELS = 3;
  private static final int DIRECTORY_SIZE = 16;
  private static final int ENTRY_SIZE = 8;
  private static final int LEAF_SIZE = 16;

  /** Marks an offset: of a name in place of a number, or of a directory in place of a leaf. */
  private static final long INDIRECT = 0x80000000L;

  /** A damaged tree may loop back on itself. */
  private static final int MOST_ENTRIES = 4096;

  /** A directory, or at the last level a leaf. */
  private static final class Resource {
    final SortedMap<ResourceId, Resource> children = new TreeMap<>();
    boolean leaf;
    Content data = new Sequence();
    long dataOffset;
    long position;
  }

  private final Resource root = new Resource();
  private int entriesRead;

  static PeResources read(BinaryFile file, PeHeaders headers) throws IOException {
    var resources = new PeResources();
    long address = headers.optional().u32(PeHeaders.RESOURCES);
    if (address != 0) {
      long start = headers.offsetOf(address, DIRECTORY_SIZE);
      resources.readDirectory(file, headers, start, 0, resources.root, 1);
    }
    return resources;
  }

  private void readDirectory(
      BinaryFile file, PeHeaders headers, long start, long position, Resource directory, int level)
      throws IOException {
    var counts = file.read(start + position, DIRECTORY_SIZE);
    long count = (long) counts.u16(12) + counts.u16(14);
    var entries = file.read(start + position + DIRECTORY_SIZE, count * ENTRY_SIZE);
    for (int at = 0; at < entries.size(); at += ENTRY_SIZE) {
      long target = entries.u32(at + 4);
      var child = new Resource();
      child.leaf = target < INDIRECT;
      if (++entriesRead > MOST_ENTRIES || child.leaf != (level == LEVELS)) {
        throw new FormatException("its resources do not form a tree");
      }
      directory.children.put(readId(file, start, entries.u32(at)), child);
      if (child.leaf) {
        var leaf = file.read(start + target, LEAF_SIZE);
        child.dataOffset = headers.offsetOf(leaf.u32(0), leaf.u32(4));
        child.data = file.between(child.dataOffset, child.dataOffset + leaf.u32(4));
      } else {
        readDirectory(file, headers, start, target - INDIRECT, child, level + 1);
      }
    }
  }

  private static ResourceId readId(BinaryFile file, long start, long field) throws IOException {
    if (field < INDIRECT) {
      return ResourceId.of(field);
    }
    long at = start + field - INDIRECT;
    var name = file.read(at + 2, 2L * file.read(at, 2).u16(0));
    return ResourceId.of(new String(name.toBytes(), UTF_16LE));
  }

  /** Where a resource that was read lies in its file, in whichever language comes first. */
  Optional<Span> find(int type, ResourceId name) {
    return Optional.ofNullable(root.children.get(ResourceId.of(type)))
        .map(names -> names.children.get(name))
        .flatMap(languages -> languages.children.values().stream().findFirst())
        .map(leaf -> new Span(leaf.dataOffset, leaf.data.size()));
  }

  void removeAll(int type) {
    root.children.remove(ResourceId.of(type));
  }

  void put(int type, ResourceId name, int language, Content data) {
    var node = root;
    for (var key : List.of(ResourceId.of(type), name, ResourceId.of(language))) {
      node = node.children.computeIfAbsent(key, absent -> new Resource());
    }
    node.leaf = true;
    node.data = data;
  }

  /** The section for an address: directories and leaves breadth first, then names, then data. */
  Content layOut(long address) throws FormatException {
    var nodes = new ArrayList<>(List.of(root));
    var leaves = new ArrayList<Resource>();
    long namesStart = 0;
    for (int i = 0; i < nodes.size(); i++) {
      var node = nodes.get(i);
      node.position = namesStart;
      namesStart += node.leaf ? LEAF_SIZE : DIRECTORY_SIZE + node.children.size() * ENTRY_SIZE;
      nodes.addAll(node.children.values());
      if (node.leaf) {
        leaves.add(node);
      }
    }

    var directories = new StructWriter();
    var names = new StructWriter();
    for (var directory : nodes.subList(0, nodes.size() - leaves.size())) {
      int named = (int) directory.children.keySet().stream().filter(ResourceId::isNamed).count();
      directories.zeros(12).u16(named).u16(directory.children.size() - named);
      for (var entry : directory.children.entrySet()) {
        var key = entry.getKey();
        var child = entry.getValue();
        directories.u32(key.isNamed() ? INDIRECT + namesStart + names.size() : key.number());
        directories.u32(child.leaf ? child.position : INDIRECT + child.position);
        if (key.isNamed()) {
          names.u16(key.name().length()).bytes(key.name().getBytes(UTF_16LE));
        }
      }
    }

    // Small data first, so that whoever wants an icon need not seek past the payload.
    var bySize = new ArrayList<>(leaves);
    bySize.sort(Comparator.comparingLong(leaf -> leaf.data.size()));
    long end = namesStart + names.size();
    for (var leaf : bySize) {
      leaf.dataOffset = roundUp(end, ExecutableFormat.PAYLOAD_ALIGNMENT);
      end = leaf.dataOffset + leaf.data.size();
    }
    for (var leaf : leaves) {
      directories.u32(address + leaf.dataOffset).u32(leaf.data.size()).zeros(8);
    }
    var section = new Sequence().add(directories.toBytes()).add(names.toBytes());
    for (var leaf : bySize) {
      section.padTo(leaf.dataOffset).add(leaf.data);
    }
    return section;
  }
}
