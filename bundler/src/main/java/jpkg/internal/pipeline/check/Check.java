package jpkg.internal.pipeline.check;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.inspect.Contents;
import jpkg.internal.inspect.PackagedApp;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Reporter;
import jpkg.internal.pipeline.check.FileUse.Access;

/** Runs an app under plain Node and as its executable, and reports how the two differ. */
public final class Check {

  private final Subject subject;
  private final BuildRequest request;
  private final Scratch scratch;
  private final Terminal terminal;
  private final Reporter reporter;
  private final RecordedInput input;

  /** Whether the command found in the app's folder what it missed in its user's. */
  private boolean movedToOwnFolder;

  private Check(
      Subject subject,
      BuildRequest request,
      Scratch scratch,
      Terminal terminal,
      Reporter reporter) {
    this.subject = subject;
    this.request = request;
    this.scratch = scratch;
    this.terminal = terminal;
    this.reporter = reporter;
    // A server often runs in the background, where reading the terminal would suspend it.
    input = new RecordedInput(subject.isServer() ? null : terminal.in());
  }

  /**
   * Reports an error if the executable differs, or lacks a file.
   *
   * @param request its input is the app's folder
   * @param user asked once there is something to clean up
   * @return what was compared, in words, if anything was
   */
  public static Optional<String> run(
      Path executable, BuildRequest request, Task task, Supplier<Terminal> user, Reporter reporter)
      throws IOException {
    try (var app = PackagedApp.open(executable)) {
      var subject = Subject.of(executable, new Contents(app), request, reporter);
      Terminal terminal = user.get();
      try (var scratch = new Scratch(request.environment())) {
        return new Check(subject, request, scratch, terminal, reporter).run(task);
      }
    }
  }

  private Optional<String> run(Task task) throws IOException {
    terminal.announce().accept(Messages.plan(subject, task));
    var own = new Inputs(subject.project().folder(), task.arguments());
    var here = new Inputs(request.folder().toRealPath(), task.arguments());
    boolean startsHere =
        !subject.isServer() && (here.namesSomethingInFolder() || !own.namesSomethingInFolder());
    Runner runner = runner(startsHere ? here : own);
    Run first = runFirst(runner, task);
    if (!runner.inputs().equals(own) && needsOwnFolder(first, here)) {
      terminal.announce().accept(Messages.startingInOwnFolder());
      movedToOwnFolder = true;
      runner = runner(own);
      first = runFirst(runner, task);
    }

    if (!task.paths().isEmpty()) {
      return compareAnswers(runner, task.paths(), first, List.of());
    }
    if (!first.wasStopped()) {
      return compareOutput(runner, first);
    }
    if (subject.startsHere() && !first.trace().all(Trace.Kind.ORIGIN).isEmpty()) {
      List<String> asked = first.trace().all(Trace.Kind.GET);
      terminal.announce().accept(Messages.replaying(asked));
      return compareAnswers(runner, asked, runner.visit(runner.underNode(), asked), first.uses());
    }
    reporter.report(subject.startsHere() ? List.of(Messages.stopped()) : List.of());
    reportUnshipped(first.uses(), runner.inputs().covering());
    return Optional.empty();
  }

  private Runner runner(Inputs inputs) throws IOException {
    return new Runner(subject, inputs, scratch, terminal, input, request.environment());
  }

  private static Run runFirst(Runner runner, Task task) throws IOException {
    return task.paths().isEmpty()
        ? runner.attend()
        : runner.visit(runner.underNode(), task.paths());
  }

  /** Whether a command had no input in the current folder, and failed or missed its own files. */
  private boolean needsOwnFolder(Run run, Inputs here) {
    List<Path> sought =
        run.uses().stream()
            .filter(
                use ->
                    use.looks()
                        && use.access() != Access.MENTION
                        && use.file().startsWith(here.folder()))
            .map(FileUse::file)
            .filter(
                file -> !file.startsWith(subject.project().folder()) && !Subject.isInstalled(file))
            .toList();
    Predicate<Path> isOwn =
        file ->
            Files.notExists(file)
                && Files.exists(subject.project().folder().resolve(here.folder().relativize(file)));
    return !run.wasStopped()
        && !here.namesSomethingInFolder()
        && sought.stream().noneMatch(file -> Files.isRegularFile(file) && !subject.ships(file))
        && (run.failed() || sought.stream().anyMatch(isOwn));
  }

  private Optional<String> compareOutput(Runner runner, Run first) throws IOException {
    if (first.failed()) {
      reporter.report(Messages.failed(first));
    }
    Duration limit = first.time().multipliedBy(5).plusSeconds(30);
    return compare(runner, first, List.of(), way -> runner.toItsEnd(way, limit))
        ? Optional.of("exit code, output and written files")
        : Optional.empty();
  }

  private Optional<String> compareAnswers(
      Runner runner, List<String> paths, Run first, List<FileUse> earlier) throws IOException {
    if (!Visitor.LISTENS.equals(first.parts().get(Visitor.START))) {
      throw new Failure(Messages.notListening(first));
    }
    List<String> unserved = Visitor.unserved(first);
    List<String> absent = paths.stream().filter(path -> Visitor.isAbsent(first, path)).toList();
    reporter.report(absent.isEmpty() ? List.of() : List.of(Messages.absent(absent)));
    if (!unserved.isEmpty()) {
      reporter.report(Messages.unserved(unserved, first));
    }
    return compare(runner, first, earlier, way -> runner.visit(way, paths))
        ? Optional.of(Messages.answers(Visitor.count(first)))
        : Optional.empty();
  }

  /** Says whether it could. {@code earlier} are the uses of a run that isn't compared. */
  private boolean compare(Runner runner, Run first, List<FileUse> earlier, Comparison.Start start)
      throws IOException {
    List<FileUse> uses = Stream.concat(earlier.stream(), first.uses().stream()).toList();
    Predicate<Path> isNamed = runner.inputs().covering();
    if (!subject.startsHere()) {
      reportUnshipped(uses, isNamed);
      return false;
    }
    var operators = new OperatorFiles(subject, uses);
    Path working = runner.inputs().folder();
    // What a command lists in its user's folder is its input, though no argument says so.
    boolean listsFolder =
        !movedToOwnFolder
            && uses.stream()
                .anyMatch(use -> use.access() == Access.LIST && use.file().equals(working));
    Runner.Way executable = runner.asExecutable(operators, listsFolder && !subject.isServer());
    Run packed = start.run(executable);
    Predicate<Path> isGiven = file -> executable.stage().holds(scratch.copyOf(file));
    var sought =
        packed.uses().stream()
            .filter(FileUse::looks)
            .map(FileUse::file)
            .collect(Collectors.toSet());
    Predicate<Path> isSingledOut = runner.inputs().singlingOut(subject.project().folder());
    // What a command finds in its working folder is its user's.
    Predicate<Path> isUsers =
        isSingledOut.or(file -> !subject.isServer() && sought.contains(file) && isGiven.test(file));
    Unshipped unshipped = reportUnshipped(uses, isUsers);

    var causes = new Causes(subject, first, packed, isGiven, isSingledOut);
    Optional<String> cause = causes.likeliest(unshipped);
    List<Path> leftBehind = causes.unshippedInWorkingFolder(operators);
    if (!leftBehind.isEmpty()) {
      reporter.report(
          Messages.readInOwnFolder(
              leftBehind.stream().map(subject::nameOf).toList(), movedToOwnFolder));
    }
    Optional<Difference> difference =
        Comparison.settle(first, packed, start, runner.underNode(), executable, cause.isPresent());
    if (difference.isPresent() && cause.isEmpty()) {
      List<Path> glanced =
          Unshipped.of(subject, Unshipped.withGlances(subject, uses), operators, isUsers).lacking();
      reporter.report(new Advice(subject).onLacking(glanced));
      cause = Causes.lacking(subject, glanced);
    }
    if (difference.isPresent()) {
      reporter.report(Messages.differs(difference.get(), first, packed, cause));
    }
    return true;
  }

  private Unshipped reportUnshipped(List<FileUse> uses, Predicate<Path> isUsers)
      throws IOException {
    var unshipped = Unshipped.of(subject, uses, new OperatorFiles(subject, uses), isUsers);
    reporter.report(new Advice(subject).on(unshipped));
    return unshipped;
  }
}
