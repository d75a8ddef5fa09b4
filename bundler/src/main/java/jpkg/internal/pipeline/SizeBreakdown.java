package jpkg.internal.pipeline;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import jpkg.internal.model.Assembly;
import jpkg.internal.model.BuildResult.Executable;
import jpkg.internal.model.BuildResult.PackageSize;
import jpkg.internal.model.BuildResult.PackedFile;
import jpkg.internal.model.BuildTarget;
import jpkg.internal.model.Component;
import jpkg.internal.model.Inventory;
import jpkg.internal.model.Reason;
import jpkg.internal.model.Shipment;
import jpkg.internal.model.ShippedFile;
import jpkg.internal.vfs.Backpack;
import jpkg.internal.vfs.Content;

/** Works out where an executable's bytes went. */
record SizeBreakdown(BuildTarget target, Path output, Inventory inventory) {
  Executable planned() {
    Shipment shipment = inventory.shipment();
    long size = shipment.files().stream().mapToLong(ShipmentChecks::sizeOf).sum();
    return of(shipment, size, 0, 0, ShipmentChecks::sizeOf);
  }

  Executable written(Assembly assembly, Backpack backpack, long size, long localeSaving) {
    // A JVM app's stub holds its backpack compressed.
    long unpacked = Math.max(size, backpack.size());
    Executable whole =
        of(
            assembly.shipment(),
            unpacked,
            unpacked - backpack.size(),
            localeSaving,
            file -> share(file, assembly, backpack));
    return size < unpacked ? whole.compacted(size) : whole;
  }

  private static long share(ShippedFile file, Assembly assembly, Backpack backpack) {
    if (!(file.body() instanceof ShippedFile.Data data)) {
      return 0;
    }
    Content attachment = assembly.attachments().get(file.path());
    return backpack.shareOf(assembly.replacedContents().getOrDefault(file.path(), data.content()))
        + (attachment == null ? 0 : backpack.shareOf(attachment));
  }

  private Executable of(
      Shipment shipment,
      long size,
      long runtimeSize,
      long localeSaving,
      ToLongFunction<ShippedFile> share) {
    Map<String, Component> components = new HashMap<>();
    shipment.components().forEach(component -> components.put(component.root(), component));
    Map<String, PackageSize> packages = new HashMap<>();
    var files = new ArrayList<PackedFile>();
    for (ShippedFile file : shipment.files()) {
      if (file.body() instanceof ShippedFile.EmptyFolder) {
        continue;
      }
      long bytes = share.applyAsLong(file);
      Reason reason = file.reason();
      files.add(
          new PackedFile(
              file.path(), bytes, inWords(reason), reason.rule() == Reason.Rule.OWN_FILES));
      if (reason.rule() == Reason.Rule.RUNTIME) {
        runtimeSize += bytes;
        continue;
      }
      Component owner = components.get(file.component());
      boolean own = owner == null || owner.own();
      String name = owner == null ? "" : owner.name();
      packages.merge(name, new PackageSize(name, own, 1, bytes), SizeBreakdown::sum);
    }
    List<PackageSize> largestFirst =
        packages.values().stream()
            .sorted(
                Comparator.comparingLong(PackageSize::size)
                    .reversed()
                    .thenComparing(PackageSize::name))
            .toList();
    return new Executable(
        target.name(),
        output,
        size,
        0,
        runtimeSize,
        localeSaving,
        largestFirst,
        List.copyOf(files),
        inventory.prunedFiles(),
        inventory.prunedBytes(),
        inventory.savings());
  }

  private static PackageSize sum(PackageSize a, PackageSize b) {
    return new PackageSize(a.name(), a.own(), a.files() + b.files(), a.size() + b.size());
  }

  private static String inWords(Reason reason) {
    String from = reason.from() + (reason.line() > 0 ? ":" + reason.line() : "");
    return switch (reason.rule()) {
      case ENTRY -> "the entry";
      case GRAPH -> from + " names " + reason.detail();
      case DEPENDENCY -> from + " declares " + reason.detail();
      case PACKAGE -> "its package ships whole";
      case OWN_FILES -> "own code that nothing excludes";
      case CONFIG -> "the configuration names " + reason.detail();
      case RUNTIME -> "a part of the runtime";
    };
  }
}
