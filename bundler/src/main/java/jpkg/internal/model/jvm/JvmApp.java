package jpkg.internal.model.jvm;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.AppVersion;
import jpkg.internal.model.Shipment;

/**
 * The result of a walk.
 *
 * @param manifest the main jar's
 * @param mainClass with dots, as on a command line
 * @param classPath the shipped paths that the JVM must be told of; the main jar is the first
 */
public record JvmApp(
    Shipment shipment,
    JarManifest manifest,
    String mainClass,
    List<String> classPath,
    List<String> secretsLeftOut,
    List<Finding> diagnostics) {

  public JvmApp withVersion(String version) {
    return new JvmApp(
        AppVersion.replace(shipment, version),
        manifest,
        mainClass,
        classPath,
        secretsLeftOut,
        diagnostics);
  }

  /** Whether {@code java -jar} starts it. */
  public boolean isExecutableJar() {
    return classPath.size() == 1 && manifest.get("Main-Class").equals(Optional.of(mainClass));
  }

  /** The main class, and the one that it starts if it is Spring Boot's loader. */
  public List<String> entryClasses() {
    return Stream.concat(Stream.of(mainClass), manifest.get("Start-Class").stream())
        .map(name -> name.replace('.', '/'))
        .toList();
  }
}
