package jpkg.internal.walker.node.packages.platform;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.schema.FailsafeSchema;

/** A YAML mapping, in which what is absent is empty. No other class loads the YAML library. */
record YamlMap(Map<?, ?> values) {
  /** The documents of a file. */
  static List<YamlMap> parse(String text, Path file) {
    LoadSettings settings =
        LoadSettings.builder()
            .setSchema(new FailsafeSchema())
            .setAllowDuplicateKeys(true)
            // The lock files of large workspaces pass the default of 3 MiB.
            .setCodePointLimit(Integer.MAX_VALUE)
            .build();
    var documents = new ArrayList<YamlMap>();
    try {
      new Load(settings).loadAllFromString(text).forEach(each -> documents.add(of(each)));
    } catch (YamlEngineException e) {
      int line =
          e instanceof MarkedYamlEngineException marked
              ? marked.getProblemMark().map(mark -> mark.getLine() + 1).orElse(0)
              : 0;
      throw new Failure(
          Finding.error(
                  DiagnosticId.INVALID_LOCK_FILE,
                  "it is not valid YAML",
                  "Run your package manager's install, which mends it.")
              .at(file.toString(), line));
    }
    return documents;
  }

  private static YamlMap of(@Nullable Object value) {
    return new YamlMap(value instanceof Map<?, ?> map ? map : Map.of());
  }

  List<String> keys() {
    return values.keySet().stream().map(String::valueOf).toList();
  }

  YamlMap map(String key) {
    return of(values.get(key));
  }

  String text(String key) {
    return values.get(key) instanceof String text ? text : "";
  }

  List<String> list(String key) {
    return values.get(key) instanceof List<?> list
        ? list.stream().map(String::valueOf).toList()
        : List.of();
  }
}
