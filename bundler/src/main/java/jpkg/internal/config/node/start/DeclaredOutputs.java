package jpkg.internal.config.node.start;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import jpkg.internal.model.node.Project;
import jpkg.internal.model.node.Step;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.PackageJson;
import jpkg.internal.scan.Comments;
import jpkg.internal.vfs.SlashPaths;

/** What a project says that its build writes. */
public final class DeclaredOutputs {
  private static final Pattern OUT_DIR = Pattern.compile("\"outDir\"\\s*:\\s*\"([^\"]+)\"");
  private static final Pattern OUTPUT_OPTION =
      Pattern.compile("(?i)-o|--(out(put)?|dist|dest)-?(dir|file|path|folder)?");

  /** To other programs, these name an input just as often. */
  private static final Pattern COMPILERS_OPTION =
      Pattern.compile("(babel|swc|rollup|rolldown|tsup|tsdown|postcss) (-d|--dir|--file)");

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
    Checkout checkout = Checkout.of(project.folder());
    var outputs = new ArrayList<>(of(new Scripts(checkout, manifest)));
    project.steps().stream()
        .map(Step::folder)
        .distinct()
        .map(checkout.folder::locate)
        .filter(folder -> folder != null && folder != checkout.folder)
        .map(checkout::at)
        .forEach(member -> outputs.addAll(of(new Scripts(member, member.manifest()))));
    return outputs.stream().map(DiskEntry::path).distinct().toList();
  }

  private static List<DiskEntry> of(Scripts scripts) {
    var outputs = new ArrayList<>(outDirsIn(scripts.place.folder));
    for (String name : scripts.names()) {
      for (ScriptStep step :
          Scripts.isBuild(name) ? scripts.read(name).steps() : List.<ScriptStep>of()) {
        DiskEntry folder = step.place().folder;
        outputs.addAll(find(folder, outputsOf(step)));
        if (step.program().equals("tsc")) {
          outputs.addAll(outDirsIn(folder));
          for (DiskEntry named : find(folder, step.arguments())) {
            outputs.addAll(outDirsIn(named.isFolder() ? named : named.folder()));
          }
        }
      }
    }
    outputs.removeIf(named -> named.contains(scripts.place.folder));
    return outputs;
  }

  private static List<DiskEntry> outDirsIn(DiskEntry folder) {
    var paths = new ArrayList<String>();
    for (DiskEntry file : folder.children()) {
      if (file.isFile() && file.name().startsWith("tsconfig") && file.name().endsWith(".json")) {
        OUT_DIR
            .matcher(Comments.without(file.head(TSCONFIG_HEAD)))
            .results()
            .forEach(found -> paths.add(new String(found.group(1).getBytes(ISO_8859_1), UTF_8)));
      }
    }
    return find(folder, paths);
  }

  private static List<DiskEntry> find(DiskEntry folder, List<String> paths) {
    return paths.stream()
        .map(path -> path.startsWith("/") ? null : folder.find(SlashPaths.ofWritten(path)))
        .filter(Objects::nonNull)
        .toList();
  }

  private static List<String> outputsOf(ScriptStep step) {
    var outputs = new ArrayList<String>();
    var operands = new ArrayList<String>();
    String before = "";
    for (String word : step.arguments()) {
      String[] option = word.split("=", 2);
      String flag = option.length == 2 ? option[0] : before;
      if (OUTPUT_OPTION.matcher(flag).matches()
          || COMPILERS_OPTION.matcher(step.program() + " " + flag).matches()) {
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
