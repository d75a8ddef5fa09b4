package jpkg.internal.pipeline;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import jpkg.internal.fetch.Targets;
import jpkg.internal.model.Assembly;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.BuildTarget;
import jpkg.internal.model.Component;
import jpkg.internal.model.Inventory;
import jpkg.internal.model.Option;
import jpkg.internal.model.Options;
import jpkg.internal.model.PackageMetadata;
import jpkg.internal.model.PrivateFiles;
import jpkg.internal.model.Product;
import jpkg.internal.model.Reason;
import jpkg.internal.model.Reporter;
import jpkg.internal.model.Shipment;
import jpkg.internal.model.ShippedFile;
import jpkg.internal.vfs.Content;

/** A kind of app whose executable is its bare backpack, so that the pipeline is tested alone. */
final class FakeKind implements AppKind {
  static final long MAX_PAYLOAD = 1 << 20;

  final List<ShippedFile> files = new ArrayList<>();
  final AtomicInteger walks = new AtomicInteger();
  final AtomicInteger fetches = new AtomicInteger();
  Runnable duringWalk = () -> {};
  Runnable duringFetch = () -> {};
  Function<BuildTarget, Assembly.Producer> producer = target -> Content::writeTo;
  String name = "app";

  void ship(String path, Content content) {
    var reason = new Reason(Reason.Rule.OWN_FILES, null, 0, "");
    files.add(new ShippedFile(path, new ShippedFile.Data(content, false), reason, ""));
  }

  @Override
  public String title() {
    return "fake";
  }

  @Override
  public List<Option<?>> foreignOptions() {
    return Options.with(Option.Trait.NODE_ONLY);
  }

  @Override
  public boolean accepts(Path input) {
    return true;
  }

  @Override
  public App<Shipment, Component> open(BuildRequest request, Reporter reporter) {
    return new App<>() {
      @Override
      public BuildRequest request() {
        return request;
      }

      @Override
      public String name() {
        return name;
      }

      @Override
      public List<BuildTarget> targets() {
        return new Targets(Targets.Spelling.JPKG, () -> "24.18.1")
            .parse(request.targetsOrDefault()).stream()
                .map(
                    t ->
                        new BuildTarget(
                            t.target().toString(), t.nodeLabel(), t.target().platform()))
                .toList();
      }

      @Override
      public Product product() {
        var metadata = new PackageMetadata(null, null, null, null, null);
        return new Product(name, name, "1.0.0", metadata, List.of(name), null);
      }

      @Override
      public List<Path> inputs() {
        return List.of(request.input());
      }

      @Override
      public Component runtime(BuildTarget target) {
        fetches.incrementAndGet();
        duringFetch.run();
        return new Component("", "generic", "fake", "1", null, false);
      }

      @Override
      public Shipment walk(List<Path> outputs) {
        walks.incrementAndGet();
        duringWalk.run();
        var own = new Component("", "npm", name, null, null, true);
        return new Shipment(request.folder(), "index.js", files, List.of(own));
      }

      @Override
      public Shipment select(Shipment walk, BuildTarget target) {
        return walk;
      }

      @Override
      public Inventory inventory(Shipment selected) {
        return new Inventory(selected, PrivateFiles.NONE);
      }

      @Override
      public long maxPayloadSize(BuildTarget target) {
        return MAX_PAYLOAD;
      }

      @Override
      public Assembly assemble(Shipment files, Component runtime, BuildTarget target)
          throws IOException {
        return new Assembly(
            "fake",
            "app",
            files,
            runtime,
            null,
            Map.of(),
            Map.of(),
            Map.of(),
            producer.apply(target));
      }
    };
  }
}
