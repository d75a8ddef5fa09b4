package jpkg.internal.config.node.start;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import jpkg.internal.model.node.Project;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.PackageJson;
import jpkg.internal.scan.Comments;
import jpkg.internal.vfs.SlashPaths;

/** What a project says that its build writes. */
public final class DeclaredOutputs {
  private static final Pattern OUT_DIR = Pattern.compile("\"outDir\"\\s*:\\s*\"([^\"]+)\"");
  private static final Pattern OUTPUT_OPTION =
      Pattern.compile("(?i)-[od]|--(out(put)?|dist|dest)-?(dir|file|path|folder)?|--(dir|file)");

  /** Their last argument is where they write. */
  private static final Pattern COPIERS =
      Pattern.compile(">|cp|cpx|cpy|ncp|copyfiles|shx|sass|lessc");

  private static final int TSCONFIG_HEAD = 1 << 16;

  private DeclaredOutputs() {}

  /** Those of the tsconfigs' outDirs, and of the build scripts' outputs, that exist. */
  public static List<Path> of(Project project) {
    PackageJson manifest = project.manifest();
    if (manifest == null) {
      return List.of();
    }
    DiskEntry folder = new Checkout(project.folder()).folder;
    var words = new ArrayList<String>();
    for (DiskEntry file : folder.children()) {
      if (file.isFile() && file.name().startsWith("tsconfig") && file.name().endsWith(".json")) {
        OUT_DIR
            .matcher(Comments.without(file.head(TSCONFIG_HEAD)))
            .results()
            .forEach(found -> words.add(new String(found.group(1).getBytes(ISO_8859_1), UTF_8)));
      }
    }
    var scripts = new Scripts(manifest);
    scripts.names().stream()
        .filter(Scripts::isBuild)
        .flatMap(name -> scripts.read(name).steps().stream())
        .forEach(step -> words.addAll(outputsOf(step)));
    return words.stream()
        .map(word -> word.startsWith("/") ? null : folder.find(SlashPaths.ofWritten(word)))
        .filter(named -> named != null && !named.contains(folder))
        .map(DiskEntry::path)
        .distinct()
        .toList();
  }

  private static List<String> outputsOf(ScriptStep step) {
    var outputs = new ArrayList<String>();
    var operands = new ArrayList<String>();
    String before = "";
    for (String word : step.arguments()) {
      String[] option = word.split("=", 2);
      if (OUTPUT_OPTION.matcher(option.length == 2 ? option[0] : before).matches()) {
        outputs.add(option[option.length - 1]);
      } else if (step.program().equals("sass") && word.contains(":")) {
        outputs.add(word.substring(word.indexOf(':') + 1));
      } else if (!word.startsWith("-")) {
        operands.add(word);
      }
      before = word;
    }
    if (!operands.isEmpty() && COPIERS.matcher(step.program()).matches()) {
      outputs.add(operands.get(operands.size() - 1));
    }
    return outputs;
  }
}
