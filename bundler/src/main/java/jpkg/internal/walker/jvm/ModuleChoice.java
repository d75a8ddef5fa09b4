package jpkg.internal.walker.jvm;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Finding;

/** Decides which of a JDK's modules an app gets. */
public final class ModuleChoice {
  /**
   * What apps reach by a name in their configuration or their data, where no walk can see it. A
   * module that a JDK lacks belongs to another release or platform.
   */
  private static final String ALWAYS =
      """
      java.base java.compiler java.instrument java.logging java.management java.management.rmi
      java.naming java.net.http java.prefs java.scripting java.security.jgss java.security.sasl
      java.smartcardio java.sql java.sql.rowset java.xml java.xml.crypto jdk.charsets
      jdk.crypto.cryptoki jdk.crypto.ec jdk.crypto.mscapi jdk.httpserver jdk.localedata
      jdk.management jdk.management.agent jdk.naming.dns jdk.naming.rmi jdk.net jdk.random
      jdk.security.auth jdk.security.jgss jdk.unsupported jdk.zipfs
      """;

  /** Large, and absent from any JRE, so libraries that look for them can do without them. */
  private static final String TOOLS =
      "jdk\\.(compiler|hotspot\\.agent|jartool|javadoc|jconsole|jdeps|jlink|jpackage|jshell)";

  private static final String EVERY_MODULE = "ALL-MODULE-PATH";

  private final JdkModules jdk;
  private final NavigableSet<String> chosen = new TreeSet<>(List.of(ALWAYS.split("\\s+")));
  private final SortedMap<String, String> toolsWantedBy = new TreeMap<>();
  private final List<Finding> diagnostics = new ArrayList<>();

  /**
   * Chooses.
   *
   * @param added what the user asks for
   * @param implied what options and the manifest name, which the JDK need not have
   */
  public ModuleChoice(JdkModules jdk, ClassGraph graph, List<String> added, List<String> implied) {
    this.jdk = jdk;
    chosen.addAll(implied);
    added.forEach(this::addNamed);
    graph.services().forEach(this::addHomeOf);
    for (ClassFile file : graph.classes()) {
      file.references().forEach(this::addHomeOf);
      for (String module : soughtBy(file)) {
        if (graph.isOwn(file) || !module.matches(TOOLS)) {
          chosen.add(module);
        } else {
          toolsWantedBy.putIfAbsent(module, file.name().replace('/', '.'));
        }
      }
    }
    if (chosen.contains("jdk.jfr")) {
      chosen.add("jdk.management.jfr");
    }
    chosen.retainAll(jdk.names());
    jdk.unlinkable().forEach(module -> leaveOut(module, added.contains(EVERY_MODULE)));
    toolsWantedBy.keySet().removeAll(chosen);
    toolsWantedBy.forEach(
        (module, user) ->
            diagnostics.add(
                Finding.note(
                    DiagnosticId.TOOL_LEFT_OUT,
                    user + " can use " + module + ", a developer's tool, which does not ship",
                    "If the app needs it, add --add-modules " + module + ".")));
  }

  public NavigableSet<String> modules() {
    return chosen;
  }

  public List<Finding> diagnostics() {
    return diagnostics;
  }

  private void leaveOut(String module, boolean wantsAll) {
    String cause = module + " does not ship, because this JDK has no jmods folder";
    String fix = "If the app needs it, put the JDK's jmods package in it as the folder jmods.";
    if (chosen.remove(module)) {
      diagnostics.add(Finding.warning(DiagnosticId.TOOL_LEFT_OUT, cause, fix));
    } else if (toolsWantedBy.remove(module) != null || wantsAll) {
      diagnostics.add(Finding.note(DiagnosticId.TOOL_LEFT_OUT, cause, fix));
    }
  }

  private void addHomeOf(String className) {
    jdk.moduleOf(className).ifPresent(chosen::add);
  }

  private void addNamed(String module) {
    if (module.equals(EVERY_MODULE)) {
      jdk.names().stream().filter(name -> !jdk.unlinkable().contains(name)).forEach(chosen::add);
    } else if (jdk.names().contains(module)) {
      chosen.add(module);
    } else {
      diagnostics.add(
          Finding.error(
              DiagnosticId.UNKNOWN_MODULE,
              "the JDK has no module called " + module,
              "`java --list-modules` shows the names, and " + EVERY_MODULE + " adds them all."));
    }
  }

  /** The modules that a class looks for as it runs. */
  private List<String> soughtBy(ClassFile file) {
    var modules = new ArrayList<String>();
    file.namedClasses().forEach(name -> jdk.moduleOf(name).ifPresent(modules::add));
    if (file.wantsCompiler()) {
      modules.add("jdk.compiler");
    }
    if (file.references().contains("java/util/spi/ToolProvider")) {
      file.strings().forEach(name -> moduleOfTool(name).ifPresent(modules::add));
    }
    return modules;
  }

  private static Optional<String> moduleOfTool(String name) {
    return switch (name) {
      case "jar" -> Optional.of("jdk.jartool");
      case "javac" -> Optional.of("jdk.compiler");
      case "javap" -> Optional.of("jdk.jdeps");
      case "jmod" -> Optional.of("jdk.jlink");
      case "javadoc", "jdeps", "jlink", "jpackage" -> Optional.of("jdk." + name);
      default -> Optional.empty();
    };
  }
}
