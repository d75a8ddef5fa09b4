package jpkg.internal.walker.jvm;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jpkg.internal.model.Component;
import jpkg.internal.model.jvm.JarManifest;
import org.jspecify.annotations.Nullable;

/** Names the packages in a jar, by the files that Maven leaves in it, or else by its name. */
final class Coordinates {
  private Coordinates() {}

  /** The jar's own component, then those of the jars that were merged or nested into it. */
  static List<Component> of(Library jar, boolean own) {
    var components = new ArrayList<Component>();
    jar.withNested()
        .forEach(library -> components.addAll(ofOne(library, own && !library.isNested())));
    return components;
  }

  private static List<Component> ofOne(Library library, boolean own) {
    String stem = library.path().replaceAll("(?s).*/|\\.[^./]*$", "");
    var components = new ArrayList<Component>();
    for (String file : library.mavenFiles().keySet()) {
      if (file.endsWith(".properties")) {
        declared(library, file.substring(0, file.lastIndexOf('/'))).ifPresent(components::add);
      }
    }
    Optional<Component> self =
        components.stream()
            .filter(each -> isNamed(stem, each) || isHomeOf(library, each, components.size()))
            .max(
                Comparator.comparing((Component each) -> isNamed(stem, each))
                    .thenComparing(each -> each.name().length()));
    self.ifPresent(components::remove);
    Component named = self.orElseGet(() -> undeclared(stem, library));
    String license = named.license() != null ? named.license() : bundleLicense(library.manifest());
    components.add(
        0,
        new Component(
            library.path(), named.ecosystem(), named.name(), named.version(), license, own));
    return components;
  }

  private static boolean isNamed(String stem, Component component) {
    return (stem + "-").startsWith(component.name().split(":", 2)[1] + "-");
  }

  /** For a jar that was renamed: a lone pom, or one whose group holds the main class. */
  private static boolean isHomeOf(Library library, Component component, int candidates) {
    String group = component.name().split(":", 2)[0];
    return library.manifest().get("Main-Class").orElse("").startsWith(group + ".")
        || (candidates == 1
            && library.allClasses().stream()
                .allMatch(file -> file.name().contains(group.replace('.', '/'))))
        || library.manifest().get("Start-Class").orElse("").startsWith(group + ".");
  }

  private static Optional<Component> declared(Library library, String folder) {
    String properties = library.mavenFiles().getOrDefault(folder + "/pom.properties", "");
    String group = property(properties, "groupId");
    String artifact = property(properties, "artifactId");
    if (group == null || artifact == null) {
      return Optional.empty();
    }
    String pom = library.mavenFiles().getOrDefault(folder + "/pom.xml", "");
    return Optional.of(
        new Component(
            library.path() + "!/" + folder,
            "maven",
            group + ":" + artifact,
            property(properties, "version"),
            find(pom, "(?s)<license>(?:(?!</license>).){0,300}?<name>\\s*([^<$]+?)\\s*</name>"),
            false));
  }

  private static Component undeclared(String stem, Library library) {
    String[] nameAndVersion = stem.split("-(?=\\d)", 2);
    Optional<String> group = KnownGroups.of(nameAndVersion[0], library);
    if (group.isPresent() && nameAndVersion.length > 1) {
      return new Component(
          "", "maven", group.get() + ":" + nameAndVersion[0], nameAndVersion[1], null, false);
    }
    String version =
        library
            .manifest()
            .get("Implementation-Version")
            .orElse(nameAndVersion.length > 1 ? nameAndVersion[1] : null);
    return new Component("", "generic", nameAndVersion[0], version, null, false);
  }

  private static @Nullable String bundleLicense(JarManifest manifest) {
    return manifest.get("Bundle-License").map(text -> text.replaceAll("\"|;.*", "")).orElse(null);
  }

  private static @Nullable String property(String properties, String name) {
    return find(properties, "(?m)^\\W*" + name + "\\h*[=:]\\h*(\\S+)");
  }

  private static @Nullable String find(String text, String pattern) {
    Matcher match = Pattern.compile(pattern).matcher(text);
    return match.find() ? match.group(1) : null;
  }
}
