package jpkg.internal.config.jvm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import jpkg.internal.model.PackageMetadata;
import jpkg.internal.model.Product;
import jpkg.internal.model.jvm.JarManifest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JarProductTest {
  private static final String POM =
      """
      <project>
        <parent><version>3.5.16</version><description>Not this</description></parent>
        <version>${revision}</version>
        <description>Sells
          things &amp; more</description>
        <url>${site}</url>
        <developers><developer><name>Acme</name><email>a@example.com</email></developer></developers>
      </project>
      """;

  @TempDir Path folder;

  @Test
  void aRenamedJarIsKnownByThePomOfItsMainClass() throws IOException {
    Files.createFile(folder.resolve("pom.xml"));
    Path jar =
        jar(
            "target/app.jar",
            Map.of(
                JarManifest.PATH,
                "Main-Class: com.acme.Main\nImplementation-URL: https://example.com\n",
                "META-INF/maven/org.other/library/pom.xml",
                "<project/>",
                "META-INF/maven/com.acme/shop/pom.xml",
                POM,
                "META-INF/maven/com.acme/shop/pom.properties",
                "version=1.0-SNAPSHOT"));

    var metadata =
        new PackageMetadata(
            "Sells things & more", null, "https://example.com", "Acme <a@example.com>", null);
    assertThat(JarProduct.of(jar, null))
        .isEqualTo(new Product("app", "app", "1.0-SNAPSHOT", metadata, List.of("app"), folder));
  }

  @Test
  void aBareJarGoesByItsFileName() throws IOException {
    Path jar = jar("log4j-2-viewer-0.3.1.jar", Map.of("a.txt", ""));

    assertThat(JarProduct.of(jar, null).name()).isEqualTo("log4j-2-viewer");
    assertThat(JarProduct.of(jar, null).version()).isEqualTo("0.3.1");
    assertThat(JarProduct.of(jar, "2.0").version()).isEqualTo("2.0");
  }

  private Path jar(String name, Map<String, String> members) throws IOException {
    Path jar = folder.resolve(name);
    Files.createDirectories(jar.getParent());
    try (var zip = new ZipOutputStream(Files.newOutputStream(jar))) {
      for (var member : members.entrySet()) {
        zip.putNextEntry(new ZipEntry(member.getKey()));
        zip.write(member.getValue().getBytes(UTF_8));
      }
    }
    return jar;
  }
}
