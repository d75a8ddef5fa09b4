package jpkg.internal.packer;

import java.io.IOException;
import jpkg.internal.model.Assembly;
import jpkg.internal.model.BuildTarget;
import jpkg.internal.model.Provenance;
import jpkg.internal.model.ProvenanceWriter;
import jpkg.internal.model.Shipment;
import jpkg.internal.model.ShippedFile;
import jpkg.internal.model.Version;
import jpkg.internal.vfs.Content;
import jpkg.internal.vfs.FileTree;

/** Arranges the tree of one executable: the app under {@code snapshot/}, the rest under meta. */
public final class Packer {
  private Packer() {}

  public static FileTree pack(Assembly assembly, BuildTarget target) throws IOException {
    String mount = "snapshot/" + assembly.mountName();
    var tree = new FileTree().folder(mount);
    for (ShippedFile file : assembly.shipment().files()) {
      String path = mount + "/" + file.path();
      if (file.body() instanceof ShippedFile.Data data) {
        Content content = assembly.replacedContents().getOrDefault(file.path(), data.content());
        tree.file(path, content, data.executable(), assembly.attachments().get(file.path()));
      } else if (file.body() instanceof ShippedFile.Link link) {
        tree.link(path, link.target());
      } else {
        tree.folder(path);
      }
    }
    assembly.metaFiles().forEach((path, content) -> tree.file("meta/" + path, content, false));
    if (assembly.runtimeLicense() != null) {
      tree.file(Provenance.RUNTIME_LICENSE_PATH, assembly.runtimeLicense(), false);
    }
    byte[] provenance = ProvenanceWriter.write(provenance(assembly, target, mount));
    return tree.file(Provenance.PATH, Content.of(provenance), false);
  }

  private static Provenance provenance(Assembly assembly, BuildTarget target, String mount) {
    Shipment shipment = assembly.shipment();
    return new Provenance(
        Version.current(),
        assembly.kind(),
        target.name(),
        mount,
        shipment.entry(),
        assembly.runtime(),
        shipment.components(),
        shipment.files().stream()
            .map(file -> new Provenance.File(file.path(), file.reason(), file.component()))
            .toList());
  }
}
