package jpkg.samples.jvm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.tools.ToolProvider;
import jpkg.samples.harness.Trees;

/** A jar that a test puts together, member by member. */
final class Jar {
  private final Map<String, byte[]> members = new LinkedHashMap<>();

  /** With these lines as its manifest. */
  static Jar with(String... manifest) {
    return new Jar()
        .text(
            "META-INF/MANIFEST.MF", "Manifest-Version: 1.0\n" + String.join("\n", manifest) + "\n");
  }

  /** Compiles sources, and gives the class files by path. */
  static Map<String, byte[]> compile(String... sources) throws IOException {
    Path folder = Files.createTempDirectory("jpkg-javac");
    try {
      Path out = folder.resolve("out");
      var arguments =
          new ArrayList<>(
              List.of("--release", "17", "-proc:none", "-encoding", "UTF-8", "-d", out.toString()));
      for (String source : sources) {
        Matcher name = Pattern.compile("class (\\w+) \\{").matcher(source);
        assertThat(name.find()).isTrue();
        arguments.add(
            Files.writeString(folder.resolve(name.group(1) + ".java"), source).toString());
      }
      assertThat(
              ToolProvider.getSystemJavaCompiler()
                  .run(null, null, null, arguments.toArray(String[]::new)))
          .isZero();
      var classes = new TreeMap<String, byte[]>();
      for (Path file : Trees.list(out)) {
        if (Files.isRegularFile(file)) {
          classes.put(out.relativize(file).toString(), Files.readAllBytes(file));
        }
      }
      return classes;
    } finally {
      Trees.delete(folder);
    }
  }

  /** The class as a compiler for that release would mark it. */
  static byte[] forRelease(int java, byte[] classFile) {
    return ByteBuffer.wrap(classFile.clone()).putShort(6, (short) (java + 44)).array();
  }

  Jar add(String path, byte[] bytes) {
    members.put(path, bytes);
    return this;
  }

  Jar text(String path, String text) {
    return add(path, text.getBytes(UTF_8));
  }

  /** Those of the classes whose paths start so. */
  Jar classes(Map<String, byte[]> classes, String start) {
    classes.keySet().stream()
        .filter(path -> path.startsWith(start))
        .forEach(path -> add(path, classes.get(path)));
    return this;
  }

  Jar pom(String group, String artifact, String version) {
    return text(
        "META-INF/maven/" + group + "/" + artifact + "/pom.properties",
        "#Generated\r\ngroupId="
            + group
            + "\r\nartifactId="
            + artifact
            + "\r\nversion="
            + version
            + "\r\n");
  }

  /** Members are stored, as Spring Boot's loader wants nested jars, and carry no time. */
  byte[] bytes() throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var zip = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, byte[]> member : members.entrySet()) {
        var crc = new CRC32();
        crc.update(member.getValue());
        var entry = new ZipEntry(member.getKey());
        entry.setMethod(ZipEntry.STORED);
        entry.setSize(member.getValue().length);
        entry.setCrc(crc.getValue());
        entry.setTime(Instant.parse("2020-02-02T00:00:00Z").toEpochMilli());
        zip.putNextEntry(entry);
        zip.write(member.getValue());
      }
    }
    return bytes.toByteArray();
  }

  Path writeTo(Path file) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.write(file, bytes());
  }
}
