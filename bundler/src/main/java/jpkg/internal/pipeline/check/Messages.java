package jpkg.internal.pipeline.check;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Finding;

/** What a check says of its runs. */
final class Messages {
  private Messages() {}

  static Finding plan(Subject subject, Task task) {
    String browse =
        subject.isServer() && task.paths().isEmpty()
            ? "Use the site, and then press Ctrl-C. To check it unattended, add --get PATH."
            : "";
    return subject.startsHere()
        ? Finding.note(
            DiagnosticId.CHECK_RUNS,
            "the check runs the app more than once, each time in a scratch copy of its files",
            browse)
        : Finding.note(
            DiagnosticId.CHECK_NOT_STARTED,
            "an executable for "
                + subject.contents().provenance().target()
                + " can't be started here, so the check only looks for files that it lacks",
            browse);
  }

  static Finding startingInOwnFolder() {
    return Finding.note(
        DiagnosticId.CHECK_RUNS,
        "the command found nothing to work on in the current folder, so it starts again in its own",
        "");
  }

  static Finding replaying(List<String> paths) {
    return Finding.note(
        DiagnosticId.CHECK_RUNS,
        "plain Node and the executable now get your GET requests again: "
            + paths.size()
            + " in all",
        "Press Ctrl-C once more to give up.");
  }

  static String answers(long count) {
    return count == 0
        ? "start"
        : count == 1 ? "answer to 1 request" : "answers to " + count + " requests";
  }

  static Finding stopped() {
    return Finding.warning(
        DiagnosticId.CHECK_CUT_SHORT,
        "the app was stopped before it ended or listened, so the executable wasn't run",
        "To compare the two, let the app finish.");
  }

  static Finding failed(Run plain) {
    return Finding.warning(
        DiagnosticId.CHECK_CUT_SHORT,
        "the app exited with "
            + plain.parts().get(Run.EXIT_CODE)
            + ", so it may not have used all of its files",
        "Give it arguments that work, after --.");
  }

  static Finding notListening(Run plain) {
    return Finding.error(
        DiagnosticId.CHECK_CUT_SHORT,
        "the server can't be asked under plain Node: "
            + plain.parts().get(Visitor.START)
            + errorsOf("Its", plain),
        "Make it start in its folder, or drop --get.");
  }

  static Finding absent(List<String> paths) {
    return Finding.note(
        DiagnosticId.CHECK_CUT_SHORT,
        "under plain Node the server has nothing at " + String.join(", ", paths),
        "");
  }

  /** {@code isSure} says that it failed in another folder. */
  static Finding readInOwnFolder(List<String> files, boolean isSure) {
    String read =
        "read " + String.join(", ", files) + " by a relative path, and the executable lacks that";
    String fix =
        "If it is the app's own, start the path from __dirname or import.meta.dirname, and let it ship.\nIf it is an input, name it after --, or start the check in a folder of inputs.";
    return isSure
        ? Finding.error(
            DiagnosticId.USED_NOT_SHIPPED, "the command needs its own folder: it " + read, fix)
        : Finding.note(
            DiagnosticId.USED_NOT_SHIPPED, "in the app's folder, the command " + read, fix);
  }

  static Finding unserved(List<String> requests, Run plain) {
    return Finding.warning(
        DiagnosticId.CHECK_CUT_SHORT,
        "under plain Node the server failed at "
            + String.join(", ", requests)
            + errorsOf("Its", plain),
        "Ask for paths that work, so that it uses all of its files.");
  }

  static Finding differs(Difference difference, Run plain, Run packed, Optional<String> cause) {
    boolean tellsMore =
        !difference.part().equals(Run.STANDARD_ERROR) && !packed.errors().equals(plain.errors());
    return Finding.error(
        DiagnosticId.CHECK_DIFFERS,
        "the executable differs from plain Node in "
            + difference.part()
            + ":"
            + difference.show()
            + (tellsMore ? errorsOf("The executable's", packed) : ""),
        cause.orElse(
            "No file explains it. Look for code that depends on where the app lies, how it was started, or its use of memory:\n"
                + "docs/compatibility.md lists what differs."));
  }

  private static String errorsOf(String whose, Run run) {
    List<String> lines = run.errors().lines().filter(line -> !line.isBlank()).toList();
    return lines.isEmpty()
        ? ""
        : lines.stream()
            .skip(Math.max(0, lines.size() - 10))
            .map(line -> "\n  " + Difference.excerpt(line, 0))
            .collect(Collectors.joining("", "\n" + whose + " standard error ends with:", ""));
  }
}
