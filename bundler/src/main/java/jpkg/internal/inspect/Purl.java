package jpkg.internal.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.Arrays;
import java.util.stream.Collectors;
import jpkg.internal.model.Component;

/** Package URLs, by which scanners match a component to its advisories. */
final class Purl {
  private Purl() {}

  static String of(Component component) {
    var separator = component.ecosystem().equals("maven") ? ":" : "/";
    var name =
        Arrays.stream(component.name().split(separator, 2))
            .map(Purl::escape)
            .collect(Collectors.joining("/"));
    var version = component.version() == null ? "" : "@" + escape(component.version());
    return "pkg:" + component.ecosystem() + "/" + name + version;
  }

  private static String escape(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }
}
