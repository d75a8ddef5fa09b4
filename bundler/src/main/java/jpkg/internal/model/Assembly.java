package jpkg.internal.model;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.Map;
import jpkg.internal.vfs.Backpack;
import jpkg.internal.vfs.Content;
import org.jspecify.annotations.Nullable;

/**
 * The parts of one executable: what the packer needs, and the producer that takes its result.
 *
 * @param kind the name that provenance stores for the kind of app
 * @param mountName the folder under {@code snapshot/} that holds the shipment
 * @param metaFiles by their paths under {@code meta/}
 * @param attachments by shipped path
 * @param replacedContents what is stored in a file's place, by shipped path
 */
public record Assembly(
    String kind,
    String mountName,
    Shipment shipment,
    Component runtime,
    @Nullable Content runtimeLicense,
    Map<String, Content> metaFiles,
    Map<String, Content> attachments,
    Map<String, Content> replacedContents,
    Producer producer) {

  /** Writes the executable into an empty file, which it may also read. */
  public interface Producer {
    void produce(Backpack backpack, FileChannel file) throws IOException;
  }
}
