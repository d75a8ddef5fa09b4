package jpkg.internal.cli;

import java.io.PrintWriter;
import java.util.List;
import jpkg.internal.cli.Console.Colour;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.pipeline.Explanations;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Renders diagnostics: a first line from the severity to the id, and details indented. */
final class DiagnosticPrinter {
  private DiagnosticPrinter() {}

  static void print(List<Finding> diagnostics, Console console) {
    for (Finding diagnostic : diagnostics) {
      String label =
          switch (diagnostic.severity()) {
            case NOTE -> console.paint(Colour.CYAN, "note");
            case WARNING -> console.paint(Colour.YELLOW, "warning");
            case ERROR -> console.paint(Colour.RED, "error");
          };
      print(label + ": ", diagnostic, console, console.err());
    }
  }

  /** As pkg does, which includes writing to standard output. */
  static void printAsPkg(List<Finding> diagnostics, Console console) {
    for (Finding diagnostic : diagnostics) {
      String label =
          switch (diagnostic.severity()) {
            case NOTE -> diagnostic.id() == DiagnosticId.DEBUG ? "> [debug] " : "> ";
            case WARNING -> "> Warning ";
            case ERROR -> "> Error! ";
          };
      print(label, diagnostic, console, console.out());
    }
  }

  private static void print(String label, Finding diagnostic, Console console, PrintWriter to) {
    String place = "";
    if (diagnostic.file() != null) {
      String line = diagnostic.line() > 0 ? ":" + diagnostic.line() : "";
      place = Console.printable(console.shorten(diagnostic.file())) + line + ": ";
    }
    List<String> lines = (place + diagnostic.cause() + "\n" + diagnostic.fix()).lines().toList();
    to.println(withId(label, Console.printable(lines.get(0)), diagnostic.id()));
    lines.stream().skip(1).forEach(line -> to.println("  " + Console.printable(line)));
  }

  /** A colon that leads to the next lines stays last. */
  private static String withId(String label, String line, DiagnosticId id) {
    String tag = " [" + id + "]";
    int end = line.length() - (line.endsWith(":") ? 1 : 0);
    return label
        + (label.contains(tag) ? line : line.substring(0, end) + tag + line.substring(end));
  }

  static List<Finding> explain(Throwable failure, Console console) {
    if (failure instanceof ParameterException usage) {
      String fix = "See `" + usage.getCommandLine().getCommandName() + " --help`.";
      if (usage instanceof UnmatchedArgumentException unmatched
          && !unmatched.getSuggestions().isEmpty()) {
        fix = "Did you mean " + String.join(" or ", unmatched.getSuggestions()) + "? " + fix;
      }
      return List.of(Finding.error(DiagnosticId.USAGE, String.valueOf(usage.getMessage()), fix));
    }
    List<Finding> known = Explanations.explain(failure);
    if (!known.isEmpty()) {
      return known;
    }
    if (console.environment().containsKey("JPKG_STACK_TRACE")) {
      failure.printStackTrace(console.err());
    }
    return List.of(
        Finding.error(
            DiagnosticId.INTERNAL_ERROR,
            "a bug in jpkg stopped it: " + failure,
            "Please report it, with the output of a run that has JPKG_STACK_TRACE=1."));
  }
}
