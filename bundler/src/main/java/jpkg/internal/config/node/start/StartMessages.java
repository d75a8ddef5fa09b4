package jpkg.internal.config.node.start;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.List;
import jpkg.internal.config.node.start.Frameworks.Framework;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.resolve.PackageJson;
import org.jspecify.annotations.Nullable;

/** What a build says about a project's start command. */
final class StartMessages {
  private static final String ADD_SCRIPT =
      "add a \"start:prod\" script of the form node FILE, or name another script with --script.";

  private StartMessages() {}

  static Failure missingScript(String name, Collection<String> names) {
    return error(
        DiagnosticId.MISSING_SCRIPT,
        "it has no script \"" + name + "\"",
        names.isEmpty()
            ? "Add one under \"scripts\", or drop --script."
            : "Choose one of: " + String.join(", ", names) + ".");
  }

  static Failure notBuilt(String what) {
    return error(
        DiagnosticId.NOT_BUILT,
        what,
        "Build the project first, as with npm run build, then package it.");
  }

  static Failure missingFile(String script, String file, boolean builds) {
    String cause = script(script) + " starts " + file + ", which doesn't exist";
    return builds
        ? notBuilt(cause)
        : error(DiagnosticId.MISSING_ENTRY, cause, "Build it first, or mend the script.");
  }

  static Failure noServerBuilt(Framework framework) {
    return error(
        DiagnosticId.NOT_BUILT,
        "it uses "
            + framework.title()
            + ", but "
            + framework.output()
            + " holds no production build of a Node server",
        "Run npm run build first. If you have, set the framework to build for Node, with its Node adapter or preset.");
  }

  static Failure staticSite(String folder) {
    return error(
        DiagnosticId.STATIC_SITE,
        folder + " is a static site, and the project has no server for it",
        "Put the folder on any web host. To get an executable, run npm install sirv-cli and add the script \"start:prod\": \"sirv "
            + folder
            + " --host\".");
  }

  static Failure forDevelopment(String script, ScriptStep step, @Nullable String file) {
    return error(
        DiagnosticId.DEVELOPMENT_SCRIPT,
        script(script) + " runs " + step + ", a tool for development or for managing processes",
        file != null
            ? "Name the server itself: jpkg build " + file
            : "Build the project first. Then " + ADD_SCRIPT);
  }

  static Failure unreadable(String script, String why, @Nullable String file) {
    return error(
        DiagnosticId.UNREADABLE_SCRIPT,
        script(script) + " " + why + ", which an executable can't do",
        file != null
            ? "Run any build step first, then name the server itself: jpkg build " + file
            : "Run any build step first. Then " + ADD_SCRIPT);
  }

  static Failure elsewhere(String script, ScriptStep step) {
    return error(
        DiagnosticId.UNREADABLE_SCRIPT,
        script(script)
            + " starts something that is no single package of this project, with "
            + step,
        "Check the name, or give jpkg that package's folder.");
  }

  static Failure runsInCopy(String script) {
    return error(
        DiagnosticId.UNREADABLE_SCRIPT,
        script(script)
            + " runs in a traced copy of the project, which lacks the files of other scripts",
        "Have it run next start, or build each script by itself.");
  }

  static Failure unknownCommand(String script, ScriptStep step) {
    return error(
        DiagnosticId.UNREADABLE_SCRIPT,
        script(script)
            + " runs "
            + step.program()
            + ", which is no command of an installed package",
        "Run npm install if a package has it. Otherwise " + ADD_SCRIPT);
  }

  static Finding runsAnother(String script, List<ScriptStep> steps, String entry) {
    return Finding.warning(
            DiagnosticId.START_RUNS_ANOTHER,
            "the entry is " + entry + ", but " + script(script) + " runs " + list(steps),
            "If the entry is the server, add the script \"start:prod\": \"node "
                + entry
                + "\". If it is a command, name it in \"bin\". If an installed command serves it, add --script "
                + script
                + ".")
        .at(PackageJson.FILE_NAME);
  }

  static Finding skipped(String script, List<ScriptStep> steps) {
    String cause = "npm run " + script + " also runs " + list(steps) + ", and the executable won't";
    Finding finding =
        steps.stream().allMatch(ScriptStep::onlyBuilds)
            ? Finding.note(DiagnosticId.SKIPPED_STEP, cause, "Run that before each jpkg build.")
            : Finding.warning(
                DiagnosticId.SKIPPED_STEP,
                cause,
                "Run a build step before jpkg, and write the rest as Node scripts joined by &&. Then "
                    + ADD_SCRIPT);
    return finding.at(PackageJson.FILE_NAME);
  }

  static Finding expands(String script, ScriptStep step, String entry) {
    return Finding.warning(
            DiagnosticId.SKIPPED_STEP,
            script(script)
                + " needs a shell to expand "
                + step
                + ", so the executable runs only node "
                + entry,
            "Give the rest as arguments when you start it, or " + ADD_SCRIPT)
        .at(PackageJson.FILE_NAME);
  }

  static Finding readTooEarly(String variable) {
    return Finding.warning(
        DiagnosticId.STARTUP_VARIABLE,
        variable + " is read before the executable can set it",
        "Set it where the executable is started.");
  }

  static Finding smaller(Framework framework, String hint) {
    return Finding.note(
        DiagnosticId.LARGE_FRAMEWORK, "all of " + framework.title() + " ships with the app", hint);
  }

  private static String script(String name) {
    return "its script \"" + name + "\"";
  }

  private static String list(List<ScriptStep> steps) {
    return steps.stream().map(ScriptStep::toString).collect(joining(", then "));
  }

  private static Failure error(DiagnosticId id, String cause, String fix) {
    return new Failure(Finding.error(id, cause, fix).at(PackageJson.FILE_NAME));
  }
}
