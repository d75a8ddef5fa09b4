package jpkg.internal.producer.node;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.fetch.NodeRuntime;
import jpkg.internal.format.BinaryFile;
import jpkg.internal.format.FormatException;
import jpkg.internal.format.ScanCache;
import org.jspecify.annotations.Nullable;

/**
 * The Node that an app goes into: a stock one, or one with less of ICU's data.
 *
 * @param languages those that it kept, or none if it is whole
 * @param droppedLocales tags such as {@code fr} and {@code fr-CA}
 */
public record BaseRuntime(
    NodeRuntime runtime, BinaryFile file, List<String> languages, Set<String> droppedLocales) {
  private static final String SAVING_ENTRY = "locale-saving-v1";

  public static BaseRuntime whole(NodeRuntime runtime) throws IOException {
    return new BaseRuntime(runtime, BinaryFile.of(runtime.binary()), List.of(), Set.of());
  }

  /** Keeps the languages of these tags. With no tag, or just {@code all}, it keeps everything. */
  public static BaseRuntime keeping(List<String> tags, NodeRuntime runtime) throws IOException {
    var whole = whole(runtime);
    if (tags.isEmpty() || tags.equals(List.of("all"))) {
      return whole;
    }
    try {
      var data = whole.localeData();
      if (data == null) {
        throw new FormatException("it has no locale data of its own for --locales to cut");
      }
      var locales = data.locales();
      var asked = new ArrayList<String>();
      for (var tag : tags) {
        asked.add(languageOf(tag, locales));
      }
      var languages = data.withRelatives(asked);
      var dropped = new HashSet<String>();
      for (var locale : locales) {
        if (!languages.contains(IcuItem.languageOf(locale))) {
          dropped.add(locale.replace('_', '-'));
        }
      }
      var file = data.table().replaceIn(whole.file, data.itemsFor(languages));
      return new BaseRuntime(runtime, file, List.copyOf(languages), dropped);
    } catch (FormatException e) {
      throw unusable(runtime, e);
    }
  }

  /** The bytes that keeping only English would free. It is worked out once for each runtime. */
  public static long localeSaving(NodeRuntime runtime) throws IOException {
    var cache = new ScanCache(runtime.workFolder());
    var entry = ByteBuffer.wrap(cache.read(SAVING_ENTRY));
    if (entry.remaining() == Long.BYTES) {
      return entry.getLong();
    }
    try {
      var data = whole(runtime).localeData();
      long saving =
          data == null ? 0 : data.table().freedBy(data.itemsFor(Set.of(LocaleData.ENGLISH))).size();
      cache.write(SAVING_ENTRY, ByteBuffer.allocate(Long.BYTES).putLong(saving).array());
      return saving;
    } catch (FormatException onlyLocalesWouldFail) {
      return 0;
    }
  }

  static Failure unusable(NodeRuntime runtime, FormatException cause) {
    return new Failure(
        Finding.error(
                DiagnosticId.UNUSABLE_RUNTIME,
                "this Node can't carry an app: " + cause.getMessage(),
                "Use an unchanged Node release. If this file is in jpkg's cache, delete it.")
            .at(runtime.binary().toString()));
  }

  private @Nullable LocaleData localeData() throws IOException {
    long header = SeaHook.of(file, new ScanCache(runtime.workFolder())).icuHeader();
    return header == Marker.ABSENT ? null : new LocaleData(file, header);
  }

  private static String languageOf(String tag, List<String> locales) {
    String spelled = tag.strip().replace('-', '_');
    for (var locale : locales) {
      if (locale.equalsIgnoreCase(spelled)) {
        return IcuItem.languageOf(locale);
      }
    }
    String language = IcuItem.languageOf(spelled).toLowerCase(Locale.ROOT);
    throw new Failure(
        DiagnosticId.UNKNOWN_LOCALE,
        "--locales names '" + tag + "', which is no locale that Node has",
        locales.contains(language)
            ? "Write " + language + ", which brings all of its regions."
            : "Give language codes, as in --locales en,de,ja, or the word all by itself.");
  }
}
