package jpkg.internal.config.node.start;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import jpkg.internal.config.node.start.ScriptStep.Trait;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.node.Server;
import jpkg.internal.model.node.StartCommand;
import jpkg.internal.model.node.Step;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.resolve.InstalledCommand;
import jpkg.internal.scan.Shebang;
import jpkg.internal.vfs.SlashPaths;
import org.jspecify.annotations.Nullable;

/** Turns the steps of one script into what an executable can run. */
record Steps(NpmScript script, Checkout project) {
  /** Whether it is Node or an installed command, and no build step or tool for development. */
  boolean canRun(ScriptStep step) {
    if (step.traits().contains(Trait.IN_SHELL) || step.onlyBuilds() || !isPlain(step)) {
      return false;
    }
    try {
      byte[] head =
          Objects.requireNonNull(project.folder.locate(read(step).entry())).head(Shebang.LONGEST);
      return Shebang.of(head).flatMap(Shebang::otherInterpreter).isEmpty()
          && new String(head, ISO_8859_1).indexOf(0) < 0;
    } catch (Failure unreadable) {
      return false;
    }
  }

  /** Whether it needs no shell, stays in the project, and is not for development. */
  boolean isPlain(ScriptStep step) {
    return !step.isForDevelopment() && !step.expands() && !leavesProject(step);
  }

  private boolean leavesProject(ScriptStep step) {
    return (ManagerCall.leavesPackage(step) && !step.onlyBuilds())
        || !project.folder.contains(step.place().folder);
  }

  /**
   * What a step runs.
   *
   * @throws Failure if that is nothing that could be packaged
   */
  Step read(ScriptStep step) {
    return step.program().equals("node") ? ofNode(step) : ofCommand(step);
  }

  /** A step that runs a file, with the variables of the one that it stands for. */
  static Step running(
      DiskEntry entry, List<String> flags, List<String> arguments, ScriptStep step) {
    return new Step(
        step.place().folder.path(),
        entry.path(),
        null,
        flags,
        step.variables(),
        arguments,
        step.toString());
  }

  private static Step running(
      InstalledCommand command, List<String> flags, List<String> arguments, ScriptStep step) {
    Path link = command.link() == null ? null : command.link().path();
    return new Step(
        step.place().folder.path(),
        command.program().path(),
        link,
        flags,
        step.variables(),
        arguments,
        step.toString());
  }

  private Step ofNode(ScriptStep step) {
    NodeLine line = NodeLine.parse(step.arguments());
    if (line.file() == null) {
      throw StartMessages.unreadable(script.name(), "runs Node without a file", null);
    }
    var flags = new ArrayList<>(line.flags());
    flags.removeIf(flag -> flag.startsWith("--watch"));
    String name = line.file().replaceFirst("^(\\./)?node_modules/\\.bin/", "");
    InstalledCommand command = name.equals(line.file()) ? null : step.place().command(name);
    DiskEntry file = step.file();
    if (command != null) {
      return running(command, flags, line.arguments(), step);
    } else if (file == null) {
      throw missing(line.file(), step);
    }
    return running(file, flags, line.arguments(), step);
  }

  private Step ofCommand(ScriptStep step) {
    Checkout place = step.place();
    List<String> words = step.arguments();
    boolean isPath = SlashPaths.ofWritten(step.program()).contains("/");
    InstalledCommand command = isPath ? null : place.command(step.program());
    DiskEntry file = isPath ? place.script(step.program()) : null;
    Step read =
        command != null
            ? running(command, List.of(), words, step)
            : file != null ? running(file, List.of(), words, step) : null;
    if (read == null) {
      throw StartMessages.unknownCommand(script.name(), step);
    }
    // As in dotenv -- nodemon app.js
    List<String> wrapped = words.subList(words.indexOf("--") + 1, words.size());
    if (words.contains("--") && !wrapped.isEmpty() && step.running(wrapped).isForDevelopment()) {
      throw StartMessages.forDevelopment(script.name(), step.running(wrapped), null);
    }
    for (String word : words) {
      boolean isOutput = word.matches("(\\./)?((dist|build|out)(/.*)?|[^-].*\\.[cm]?js)");
      if (isOutput && place.folder.find(word) == null && place.script(word) == null) {
        throw missing(word, step);
      }
    }
    return read;
  }

  private Failure missing(String file, ScriptStep step) {
    boolean builds = step.place().scope().manifest().table("scripts").containsKey("build");
    String folder =
        step.place().folder == project.folder
            ? ""
            : project.folder.pathTo(step.place().folder) + "/";
    return StartMessages.missingFile(script.name(), folder + file, builds);
  }

  /**
   * The whole script, in which {@code main} stands for the step {@code taken}. Its other steps run
   * only if all can, build steps aside, since one may guard or prepare for the next.
   */
  @SuppressWarnings("ReferenceEquality")
  StartCommand around(ScriptStep taken, Step main, Server server, Consumer<Finding> findings) {
    boolean runsOthers = !server.movesIntoCopy() && runsOthers(taken);
    var steps = new ArrayList<Step>();
    var skipped = new ArrayList<ScriptStep>();
    for (ScriptStep step : script.all()) {
      if (step == taken) {
        steps.add(main);
      } else if (runsOthers && !step.onlyBuilds()) {
        steps.add(read(step));
      } else {
        skipped.add(step);
      }
    }
    if (!skipped.isEmpty()) {
      findings.accept(StartMessages.skipped(script.name(), skipped));
    }
    return new StartCommand(steps, main, script.name(), server);
  }

  /** Whether the script has further steps than this one, and they will run. */
  @SuppressWarnings("ReferenceEquality")
  boolean runsOthers(ScriptStep taken) {
    List<ScriptStep> others =
        script.all().stream().filter(step -> step != taken && !step.onlyBuilds()).toList();
    return !others.isEmpty()
        && !taken.traits().contains(Trait.IN_SHELL)
        && others.stream().allMatch(this::canRun);
  }

  /** Why the script as a whole can't be packaged. */
  Failure refusal() {
    String file = null;
    for (ScriptStep step : script.steps()) {
      if (leavesProject(step)) {
        return StartMessages.elsewhere(script.name(), step);
      }
      DiskEntry runs = step.expands() ? null : step.file();
      file =
          runs != null && script.name().matches("start(:prod)?")
              ? project.folder.pathTo(runs)
              : file;
    }
    for (ScriptStep step : script.steps()) {
      if (step.isForDevelopment()) {
        String site =
            file == null && step.toString().matches("(vite|react-scripts|parcel).*")
                ? step.place().staticSite()
                : null;
        return site != null
            ? StartMessages.staticSite(site)
            : StartMessages.forDevelopment(script.name(), step, asInput(file));
      }
    }
    return StartMessages.unreadable(script.name(), whyUnreadable(), asInput(file));
  }

  /** What to give jpkg so that the file becomes a server. */
  private @Nullable String asInput(@Nullable String file) {
    return file != null && project.manifest().json().has("bin") ? file + " --server" : file;
  }

  private String whyUnreadable() {
    for (ScriptStep step : script.steps()) {
      if (step.expands()) {
        return "expands a variable or a pattern";
      } else if (step.traits().contains(Trait.IN_SHELL)) {
        return "joins commands by something else than &&";
      } else if (!canRun(step)) {
        return step.onlyBuilds()
            ? "runs " + step + " to build the app"
            : "runs " + step + " through a shell";
      }
    }
    return "only sets variables";
  }
}
