package jpkg.internal.packer.node;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jpkg.internal.model.ShippedFile;
import jpkg.internal.model.node.NodeApp;
import jpkg.internal.model.node.SourceModule;
import jpkg.internal.vfs.Content;
import org.jspecify.annotations.Nullable;

/** Each module's resolved specifiers and code cache, as docs/backpack-format.md lays them out. */
final class Attachments {
  private static final int HEADER_SIZE = 8;

  private Attachments() {}

  static Map<String, Content> of(NodeApp app, Bytecode bytecode) {
    var shipped = new HashSet<String>();
    for (ShippedFile file : app.shipment().files()) {
      shipped.add(file.path());
    }
    var tables = new HashMap<String, byte[]>();
    for (SourceModule module : app.graph()) {
      if (!module.imports().isEmpty()) {
        tables.put(module.path(), table(module.imports(), shipped));
      }
    }
    byte[] emptyTable = table(List.of(), shipped);
    bytecode.modules().keySet().forEach(path -> tables.putIfAbsent(path, emptyTable));

    var attachments = new HashMap<String, Content>();
    tables.forEach(
        (path, table) -> attachments.put(path, encode(table, bytecode.modules().get(path))));
    return attachments;
  }

  private static byte[] table(List<SourceModule.Import> imports, Set<String> shipped) {
    var required = new JsonObject();
    var imported = new JsonObject();
    for (SourceModule.Import edge : imports) {
      // A query or a fragment makes another instance of the same file.
      boolean namesOnlyAFile =
          edge.specifier().indexOf('?') < 0 && edge.specifier().indexOf('#', 1) < 0;
      if (namesOnlyAFile && shipped.contains(edge.path())) {
        (edge.esm() ? imported : required).addProperty(edge.specifier(), edge.path());
      }
    }
    var table = new JsonArray();
    table.add(required);
    table.add(imported);
    return table.toString().getBytes(UTF_8);
  }

  private static Content encode(byte[] table, Compiler.@Nullable Compiled compiled) {
    int cacheAt = (HEADER_SIZE + table.length + 7) & ~7;
    int size = cacheAt + (compiled == null ? 0 : compiled.cache().remaining());
    ByteBuffer bytes = ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
    bytes.putInt(table.length).put(HEADER_SIZE, table);
    if (compiled != null) {
      bytes.put((byte) (compiled.esm() ? 2 : 1)).put((byte) (compiled.blank() == null ? 0 : 1));
      bytes.position(cacheAt).put(compiled.cache().duplicate());
    }
    return Content.of(bytes.array());
  }
}
