package jpkg.internal.config.jvm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.PackageMetadata;
import jpkg.internal.model.Product;
import jpkg.internal.model.jvm.JarManifest;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** Reads what a release says of a JVM app from its jar: its own pom, then its manifest. */
public final class JarProduct {
  private static final int LARGEST_MEMBER = 16 << 20;

  private JarProduct() {}

  /** {@code version} takes the place of the jar's own. */
  public static Product of(Path jar, @Nullable String version) throws IOException {
    String stem = String.valueOf(jar.getFileName()).replaceFirst("\\.[^.]*$", "");
    String[] nameAndVersion = stem.split("-(?=\\d+(\\.|$))", 2);
    String name = nameAndVersion[0];
    JarManifest manifest = JarManifest.empty();
    Element pom = null;
    var properties = new Properties();
    try (var zip = new ZipFile(jar.toFile(), ISO_8859_1)) {
      List<String> members = zip.stream().map(ZipEntry::getName).toList();
      for (String member : members) {
        if (member.equalsIgnoreCase(JarManifest.PATH)) {
          manifest = JarManifest.parse(bytes(zip, member), jar.toString());
        }
      }
      String own = ownPom(members, name, manifest);
      if (own != null) {
        pom = parse(bytes(zip, own));
        properties.load(
            new ByteArrayInputStream(bytes(zip, own.replaceFirst("xml$", "properties"))));
      }
    } catch (ZipException e) {
      throw new Failure(
          Finding.error(
                  DiagnosticId.BAD_JAR, "this is not a jar, or it is damaged", "Build it again.")
              .at(jar.toString()));
    }

    String developer = text(pom, "developers", "developer", "name");
    String mail = text(pom, "developers", "developer", "email");
    var ofPom =
        new PackageMetadata(
            text(pom, "description"),
            text(pom, "licenses", "license", "name"),
            text(pom, "url"),
            developer == null || mail == null ? developer : developer + " <" + mail + ">",
            text(pom, "scm", "url"));
    var ofManifest =
        new PackageMetadata(
            manifest.get("Bundle-Description").orElse(null),
            null,
            manifest.get("Implementation-URL").orElse(null),
            manifest.get("Implementation-Vendor").orElse(null),
            null);
    String found =
        Stream.of(
                version,
                properties.getProperty("version"),
                manifest.get("Implementation-Version").orElse(null),
                nameAndVersion.length > 1 ? nameAndVersion[1] : null)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    return new Product(name, name, found, ofPom.or(ofManifest), List.of(name), projectOf(jar));
  }

  /**
   * Of the poms that were merged into a jar, the one with its name, or else the only one whose
   * group holds its main class.
   */
  private static @Nullable String ownPom(List<String> members, String name, JarManifest manifest) {
    String main = manifest.get("Start-Class").or(() -> manifest.get("Main-Class")).orElse("");
    var poms = Pattern.compile("META-INF/maven/([^/]+)/([^/]+)/pom\\.xml");
    var ofMain = new ArrayList<String>();
    for (String member : members) {
      Matcher pom = poms.matcher(member);
      if (pom.matches() && pom.group(2).equals(name)) {
        return member;
      } else if (pom.matches() && main.startsWith(pom.group(1) + ".")) {
        ofMain.add(member);
      }
    }
    return ofMain.size() == 1 ? ofMain.get(0) : null;
  }

  /** The top folder of the Maven or Gradle project that the jar lies in. */
  private static @Nullable Path projectOf(Path jar) {
    Path top = null;
    for (Path above = jar.normalize().getParent(); above != null; above = above.getParent()) {
      Path folder = above;
      if (Stream.of(
              "pom.xml",
              "build.gradle",
              "build.gradle.kts",
              "settings.gradle",
              "settings.gradle.kts")
          .anyMatch(name -> Files.isRegularFile(folder.resolve(name)))) {
        top = folder;
      } else if (top != null) {
        break;
      }
    }
    return top;
  }

  private static byte[] bytes(ZipFile zip, String member) throws IOException {
    ZipEntry entry = zip.getEntry(member);
    try (var in = entry == null ? InputStream.nullInputStream() : zip.getInputStream(entry)) {
      return in.readNBytes(LARGEST_MEMBER);
    }
  }

  /** A pom that can't be read says nothing. */
  private static @Nullable Element parse(byte[] pom) throws IOException {
    try {
      var factory = DocumentBuilderFactory.newDefaultInstance();
      factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
      var parser = factory.newDocumentBuilder();
      parser.setErrorHandler(new DefaultHandler());
      return parser.parse(new ByteArrayInputStream(pom)).getDocumentElement();
    } catch (ParserConfigurationException | SAXException e) {
      return null;
    }
  }

  /** The first text at a path, unless it holds a property that only Maven could fill in. */
  private static @Nullable String text(@Nullable Node node, String... path) {
    for (String name : path) {
      node = node == null ? null : node.getFirstChild();
      while (node != null && !node.getNodeName().equals(name)) {
        node = node.getNextSibling();
      }
    }
    String text = node == null ? "" : node.getTextContent().strip().replaceAll("\\s+", " ");
    return text.isEmpty() || text.contains("${") ? null : text;
  }
}
