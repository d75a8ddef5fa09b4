package jpkg.internal.pipeline.check;

import com.google.gson.JsonPrimitive;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.resolve.PackageJson;
import jpkg.internal.vfs.SlashPaths;

/** Words what an executable lacks, with the lines that make it ship. */
record Advice(Subject subject) {
  List<Finding> on(Unshipped unshipped) {
    var findings = new ArrayList<>(onLacking(unshipped.lacking()));
    for (Path secret : unshipped.secrets()) {
      findings.add(
          Finding.note(
                  DiagnosticId.USED_SECRET,
                  "the app read it, and it stays out as a secret",
                  "Provide it, or its settings, where the executable runs.")
              .at(secret.toString()));
    }
    if (!unshipped.data().isEmpty()) {
      findings.add(
          Finding.note(
              DiagnosticId.USED_DATA,
              "the app read these, and they stay out as your data:" + list(unshipped.data()),
              "Copy those that it needs to its home, on each machine that runs it."));
    }
    return findings;
  }

  /** One error for each kind of cure. */
  List<Finding> onLacking(List<Path> lacking) {
    var ignored = new ArrayList<Path>();
    var undeclared = new TreeSet<Path>();
    var unnamed = new ArrayList<Path>();
    for (Path file : lacking) {
      Path installed = Subject.packageOf(file);
      if (subject.project().config().ignore().covers(fromConfig(file))) {
        ignored.add(file);
      } else if (installed != null && !subject.ships(installed)) {
        undeclared.add(installed);
      } else {
        unnamed.add(file);
      }
    }
    var findings = new ArrayList<Finding>();
    if (!ignored.isEmpty()) {
      findings.add(
          lacks(
              ignored,
              "Add this to \"ignore\" in "
                  + configName()
                  + ":\n  "
                  + quoted(ignored.stream().map(file -> "!" + glob(file)))));
    }
    if (!undeclared.isEmpty()) {
      findings.add(lacks(undeclared, dependencies(undeclared)));
    }
    if (!unnamed.isEmpty()) {
      findings.add(
          lacks(
              unnamed,
              (subject.isServer()
                      ? "If one is for the server's home to hold, list it under \"ignore\". Otherwise it must ship.\n"
                      : "")
                  + assetsLine(unnamed)));
    }
    return findings;
  }

  private String list(Collection<Path> files) {
    return files.stream().map(file -> "\n  " + subject.nameOf(file)).collect(Collectors.joining());
  }

  private Finding lacks(Collection<Path> files, String fix) {
    return Finding.error(
        DiagnosticId.USED_NOT_SHIPPED,
        "the app used these, and the executable lacks them:" + list(files),
        fix);
  }

  /** A devDependency brings its own dependencies, so they need no line. */
  private String dependencies(Collection<Path> packages) {
    PackageJson manifest = subject.project().manifest();
    Map<String, String> forDevelopment =
        manifest == null ? Map.of() : manifest.table("devDependencies");
    var ranges = new TreeMap<String, String>();
    for (Path folder : packages) {
      PackageJson installed = PackageJson.readIfSound(folder);
      ranges.put(
          Objects.toString(installed.name(), folder.getFileName().toString()),
          Objects.toString(installed.version(), "*"));
    }
    if (ranges.keySet().stream().anyMatch(forDevelopment::containsKey)) {
      ranges.keySet().retainAll(forDevelopment.keySet());
      ranges.replaceAll(forDevelopment::getOrDefault);
    }
    return "Add this to \"dependencies\" in package.json:\n  "
        + ranges.entrySet().stream()
            .map(
                each ->
                    new JsonPrimitive(each.getKey()) + ": " + new JsonPrimitive(each.getValue()))
            .collect(Collectors.joining(", "));
  }

  private String assetsLine(List<Path> files) {
    List<String> assets = subject.assets();
    String line =
        "\"assets\": ["
            + quoted(Stream.concat(assets.stream(), files.stream().map(this::glob)))
            + "]";
    PackageJson wrapper = subject.project().config().wrapper();
    boolean hasField = wrapper != null && wrapper.json().has("pkg");
    if (!hasField && subject.project().config().file().endsWith(PackageJson.FILE_NAME)) {
      return "Add this line to package.json:\n  \"pkg\": {" + line + "}";
    }
    String place = (hasField ? "the \"pkg\" field of " : "") + configName();
    return (assets.isEmpty() ? "Add this line to " : "Put this line in place of \"assets\" in ")
        + place
        + ":\n  "
        + line;
  }

  private String glob(Path file) {
    return fromConfig(file).replaceAll("[\\[\\]{}()!@+|?,](?<!/@)", "\\\\$0")
        + (Files.isDirectory(file) ? "/**/*" : "");
  }

  private String fromConfig(Path file) {
    return SlashPaths.relative(subject.project().config().folder(), file);
  }

  private String configName() {
    return SlashPaths.relative(subject.project().folder(), subject.project().config().file());
  }

  private static String quoted(Stream<String> texts) {
    return texts.map(text -> new JsonPrimitive(text).toString()).collect(Collectors.joining(", "));
  }
}
