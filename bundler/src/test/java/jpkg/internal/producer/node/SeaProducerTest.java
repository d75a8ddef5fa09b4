package jpkg.internal.producer.node;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.fetch.Digests;
import jpkg.internal.fetch.FetchListener;
import jpkg.internal.fetch.FetchSettings;
import jpkg.internal.fetch.NodeReleases;
import jpkg.internal.fetch.NodeRuntime;
import jpkg.internal.fetch.Platform;
import jpkg.internal.fetch.RuntimeSource;
import jpkg.internal.fetch.Runtimes;
import jpkg.internal.fetch.Target;
import jpkg.internal.format.BinaryFile;
import jpkg.internal.format.Branding;
import jpkg.internal.format.Executable;
import jpkg.internal.format.TinyBase;
import jpkg.internal.format.container.SeaContainer;
import jpkg.internal.vfs.Content;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class SeaProducerTest {
  private static final String MAIN =
      """
      const sea = require('node:sea');
      const hash = require('node:crypto').createHash('sha256');
      const packs = sea.getAssetKeys().filter((key) => key.startsWith('pack')).sort();
      for (const key of packs) hash.update(new Uint8Array(sea.getRawAsset(key)));
      const facts = [packs.length, hash.digest('hex'), sea.getAsset('grüße', 'utf8')];
      process.stdout.write([...facts, typeof gc, process.title, process.argv[2]].join(' '));
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"22, 1, 1", "24, 33554432, 1", "24, 67108865, 3", "26, 33554433, 2"})
  void stockNodeRunsTheApp(int major, int size, int packs) throws Exception {
    var backpack = new byte[size];
    new Random(size).nextBytes(backpack);
    var file = write(produce(stock(major), Content.of(backpack)));
    assertThat(file.toFile().setExecutable(true)).isTrue();

    var builder = new ProcessBuilder(file.toString(), "--version").redirectErrorStream(true);
    builder.environment().put("NODE_OPTIONS", "--title=obeyed");
    var process = builder.start();
    var hash = HexFormat.of().formatHex(Digests.startSha256().digest(backpack));
    assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
        .isEqualTo(packs + " " + hash + " süß function obeyed --version");
    assertThat(process.waitFor()).isZero();
    assertThat(new SeaContainer().open(BinaryFile.of(file)).orElseThrow().pieces())
        .hasSize(packs)
        .allMatch(piece -> piece.offset() % 8 == 0);
  }

  @Test
  void smallAppIsSmallerThanNode() throws IOException {
    var node = stock(24);
    assertThat(produce(node, Content.of(new byte[500_000])).size())
        .isLessThan((long) (0.87 * Files.size(node.binary())));
  }

  @ParameterizedTest
  @CsvSource({"ELF, 4096", "PE, 1536", "MACH_O, 1536"})
  void payloadPastTheLimitIsRefusedUnread(TinyBase base, long mebibytes) throws IOException {
    var node = tiny(base);
    assertThat(produce(node, unreadable((mebibytes - 1) << 20)).size())
        .isGreaterThan((mebibytes - 1) << 20);
    assertRefused(node, unreadable(mebibytes << 20), "payload-too-large", "at most");
  }

  @ParameterizedTest
  @EnumSource
  void packagedAppIsNoRuntime(TinyBase base) throws IOException {
    var packaged = write(produce(tiny(base), Content.of(new byte[1])));
    assertRefused(runtime(packaged), unreadable(1), "unusable-runtime", "already holds");
  }

  @Test
  void programWithoutTheHookIsNoRuntime() throws IOException {
    var other = folder.resolve("other");
    Files.writeString(other, "#!/bin/sh\n");
    assertRefused(runtime(other), unreadable(1), "unusable-runtime", "not an ELF");
    Files.writeString(other, "\177ELF");
    assertRefused(runtime(other), unreadable(1), "unusable-runtime", "shared library");
    Files.writeString(other, "\177ELF NODE_SEA_FUSE_fce680ab2cc467b6e072b8b5df1996b2:0");
    assertRefused(runtime(other), unreadable(1), "unusable-runtime", "too old");
  }

  private static void assertRefused(NodeRuntime node, Content backpack, String id, String cause) {
    assertThatThrownBy(() -> produce(node, backpack))
        .hasMessageContaining(cause)
        .isInstanceOfSatisfying(
            Failure.class, e -> assertThat(e.diagnostics().get(0).id()).hasToString(id));
  }

  private static Executable produce(NodeRuntime node, Content backpack) throws IOException {
    var assets = Map.of("grüße", "süß".getBytes(UTF_8));
    var app = new SeaApp(MAIN, List.of("--expose-gc"), assets, backpack, new byte[32]);
    return SeaProducer.produce(BaseRuntime.whole(node), app, Branding.of("app"));
  }

  private Path write(Executable executable) throws IOException {
    return TinyBase.write(executable, folder.resolve("app" + Platform.host().executableSuffix()));
  }

  private static NodeRuntime stock(int major) {
    var settings = FetchSettings.from(System.getenv()).withSource(RuntimeSource.NPM);
    return new Runtimes(settings, FetchListener.SILENT)
        .resolve(new Target(NodeReleases.pinned(major), Platform.host()));
  }

  private NodeRuntime tiny(TinyBase base) throws IOException {
    return runtime(base.writeTo(folder.resolve("node")));
  }

  private NodeRuntime runtime(Path binary) {
    return new NodeRuntime(new Target("24.0.0", Platform.host()), binary, null, folder);
  }

  private static Content unreadable(long size) {
    return new Content() {
      @Override
      public long size() {
        return size;
      }

      @Override
      public void writeTo(WritableByteChannel out) {
        throw new AssertionError("the backpack was read");
      }
    };
  }
}
