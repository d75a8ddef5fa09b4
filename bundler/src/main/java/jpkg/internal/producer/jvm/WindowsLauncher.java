package jpkg.internal.producer.jvm;

import static java.util.stream.Collectors.joining;
import static jpkg.internal.format.StructWriter.roundUp;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import jpkg.internal.fetch.Platform;
import jpkg.internal.format.BinaryFile;
import jpkg.internal.format.Branding;
import jpkg.internal.format.Icon;
import jpkg.internal.format.Span;
import jpkg.internal.format.VersionInfo;
import jpkg.internal.format.container.StubPlan;
import jpkg.internal.model.Assembly;
import jpkg.internal.model.jvm.JarManifest;
import jpkg.internal.model.jvm.Launch;
import jpkg.internal.model.jvm.RuntimeImage;
import jpkg.internal.producer.compact.Frames;
import jpkg.internal.producer.compact.Stubbed;
import jpkg.internal.vfs.Backpack;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/** Windows needs a real program, so there the stub cuts the files out of the backpack. */
public record WindowsLauncher(Platform platform, @Nullable Icon icon, boolean hidesConsole)
    implements Launcher {
  /** Every build compresses the runtime, which takes a few seconds at this level. */
  private static final int LEVEL = 9;

  private static final int TAR_BLOCK = 512;

  @Override
  public Assembly.Producer producer(Launch launch) {
    return (backpack, file) -> {
      Path scratch = Files.createTempDirectory("jpkg-launcher");
      try {
        var frames = new Frames(save(backpack, scratch), platform.arch(), LEVEL);
        new Stubbed(platform, plan(launch, backpack), frames, branding(launch))
            .write(scratch.resolve("frames"), file, done -> {});
      } finally {
        PathUtils.deleteDirectory(scratch);
      }
    };
  }

  private static BinaryFile save(Backpack backpack, Path folder) throws IOException {
    Path file = Files.createFile(folder.resolve("backpack"));
    try (var out = FileChannel.open(file, StandardOpenOption.WRITE)) {
      backpack.writeTo(out);
    }
    return BinaryFile.of(file);
  }

  private StubPlan plan(Launch launch, Backpack backpack) {
    Map<String, Span> files = files(launch, backpack);
    String program = hidesConsole ? "runtime/bin/javaw.exe" : "runtime/bin/java.exe";
    Span first = Objects.requireNonNull(files.remove(program));
    var plan = new StubPlan(launch.cacheName()).file(program, first.offset(), first.size());
    files.forEach((path, place) -> plan.file(path, place.offset(), place.size()));

    String classPath =
        launch.classPath().stream().map(entry -> inCache("app/" + entry)).collect(joining(";"));
    List<String> app =
        launch
            .mainClass()
            .map(main -> List.of("-cp", classPath, main))
            .orElse(List.of("-jar", classPath));
    var dump = new ArrayList<>(List.of("-Xshare:dump"));
    dump.addAll(launch.archiveOptions());
    String classList = "-XX:ExtraSharedClassListFile=" + inCache(Launch.CLASS_LIST);
    return plan.startJava(quote(launch.options()) + " " + quote(app))
        .dumpClasses(quote(dump) + " " + quote(List.of("-cp", classPath, classList)))
        .dumpClasses(quote(dump));
  }

  /** Where each file of the cache lies in the backpack. */
  private static Map<String, Span> files(Launch launch, Backpack backpack) {
    var files = new LinkedHashMap<String, Span>();
    long header = backpack.offsetOf(launch.image().archive());
    for (RuntimeImage.ImageFile member : launch.image().members()) {
      files.put("runtime/" + member.path(), new Span(header + TAR_BLOCK, member.size()));
      header += TAR_BLOCK + roundUp(member.size(), TAR_BLOCK);
    }
    launch
        .contents()
        .forEach(
            (path, content) ->
                files.put(path, new Span(backpack.offsetOf(content), content.size())));
    return files;
  }

  private static String inCache(String path) {
    return StubPlan.FOLDER + "\\" + path.replace('/', '\\');
  }

  /** Backslashes count double only before a quotation mark. */
  private static String quote(List<String> words) {
    return words.stream()
        .map(word -> word.replaceAll("(\\\\*)\"", "$1$1\\\\\"").replaceFirst("\\\\+\\z", "$0$0"))
        .map(word -> '"' + word + '"')
        .collect(joining(" "));
  }

  private Branding branding(Launch launch) {
    JarManifest manifest = launch.app().manifest();
    String product = manifest.get("Implementation-Title").orElse(launch.name());
    String version = Objects.toString(launch.app().shipment().components().get(0).version(), "");
    String vendor = manifest.get("Implementation-Vendor").orElse("");
    return new Branding(
        launch.name(), icon, new VersionInfo(product, version, product, vendor, ""), hidesConsole);
  }
}
