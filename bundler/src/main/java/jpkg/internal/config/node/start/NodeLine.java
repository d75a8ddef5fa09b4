package jpkg.internal.config.node.start;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What follows {@code node} on a command line.
 *
 * @param flags each as one word, under its long name
 * @param file absent if Node is to run something else, as with {@code -e}
 */
record NodeLine(List<String> flags, @Nullable String file, List<String> arguments) {
  private static final Map<String, String> LONG_NAMES =
      Map.of("-r", "--require", "-C", "--conditions", "--loader", "--experimental-loader");

  /** The flags whose value may be the next word. V8's own need their {@code =}. */
  private static final Set<String> WITH_VALUE =
      Set.of(
          """
          --require --import --experimental-loader --conditions --env-file --env-file-if-exists
          --allow-fs-read --allow-fs-write --cpu-prof-dir --diagnostic-dir --disable-proto
          --disable-warning --dns-result-order --experimental-config-file --heapsnapshot-signal
          --heapsnapshot-near-heap-limit --icu-data-dir --inspect-port --localstorage-file
          --max-http-header-size --max-old-space-size-percentage --openssl-config --redirect-warnings
          --network-family-autoselection-attempt-timeout --report-dir --report-directory
          --report-filename --report-signal --title --tls-cipher-list --tls-keylog
          --unhandled-rejections --v8-pool-size --watch-path"""
              .split("\\s+"));

  static NodeLine parse(List<String> words) {
    var flags = new ArrayList<String>();
    int at = 0;
    while (at < words.size() && words.get(at).startsWith("-")) {
      String[] parts = words.get(at++).split("=", 2);
      String name = LONG_NAMES.getOrDefault(parts[0], parts[0]);
      if (name.equals("--")) {
        break;
      } else if (name.matches("-[ep]*|--eval|--print|--test|--run")) {
        return new NodeLine(flags, null, List.of());
      } else if (parts.length == 2) {
        flags.add(name + "=" + parts[1]);
      } else {
        flags.add(
            WITH_VALUE.contains(name) && at < words.size() ? name + "=" + words.get(at++) : name);
      }
    }
    return at == words.size()
        ? new NodeLine(flags, null, List.of())
        : new NodeLine(flags, words.get(at), words.subList(at + 1, words.size()));
  }

  boolean watches() {
    return flags.stream().anyMatch(flag -> flag.startsWith("--watch"));
  }
}
