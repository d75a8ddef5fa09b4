package jpkg.internal.pipeline.check;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jpkg.internal.model.Provenance;
import jpkg.internal.pipeline.check.FileUse.Access;
import jpkg.internal.vfs.SlashPaths;

/** Starts the app, under plain Node or as the executable, each time among fresh copies. */
final class Runner {

  /** Ctrl-C reaches the app too, which may end before jpkg has heard of it. */
  private static final Duration SIGNAL_DELAY = Duration.ofMillis(100);

  /** What a tool caches is often named after the tool's own path. */
  private static final Pattern CACHED =
      Pattern.compile("(?i)(^|/)(caches?|[^/]*[-_.]cache[^/]*|\\.\\w+cache|node_modules)/");

  /** One way to start the app. {@code folder} is a real one, in whose copy it starts. */
  record Way(Stage stage, List<String> command, Path folder, Map<String, String> variables) {}

  private final Subject subject;
  private final Inputs inputs;
  private final Scratch scratch;
  private final Terminal terminal;
  private final RecordedInput input;
  private final Environments environments;
  private final Copies copies;
  private final Way underNode;
  private final Visitor visitor;

  Runner(
      Subject subject,
      Inputs inputs,
      Scratch scratch,
      Terminal terminal,
      RecordedInput input,
      Map<String, String> environment)
      throws IOException {
    this.subject = subject;
    this.inputs = inputs;
    this.scratch = scratch;
    this.terminal = terminal;
    this.input = input;
    environments = new Environments(subject, scratch, environment);
    copies = new Copies(subject, inputs, scratch, environment);
    underNode = prepareNode();
    visitor = new Visitor(subject.node(), scratch);
  }

  Inputs inputs() {
    return inputs;
  }

  Way underNode() {
    return underNode;
  }

  private Way prepareNode() throws IOException {
    List<String> command = new PlainStart(subject, scratch, environments).command();
    return new Way(stage(copies.forNode()), command, inputs.folder(), environments.forNode());
  }

  Way asExecutable(OperatorFiles operators, boolean getsWholeFolder) throws IOException {
    // It may lie in the checkout, and find that by its own path.
    Path folder = Files.createDirectories(scratch.folder().resolve("bin"));
    Path program =
        Files.copy(subject.executable(), folder.resolve(subject.executable().getFileName()));
    program.toFile().setExecutable(true);
    return new Way(
        stage(copies.forExecutable(operators, getsWholeFolder)),
        Stream.concat(Stream.of(program.toString()), subject.selector().stream()).toList(),
        subject.isServer() ? subject.checkout() : inputs.folder(),
        environments.forExecutable());
  }

  private Stage stage(SortedMap<Path, Path> sources) throws IOException {
    return new Stage(scratch, terminal, sources, environments::inCopy);
  }

  /** Runs plain Node in the user's sight, until it exits or the user ends it. */
  Run attend() throws IOException {
    return run(
        underNode,
        Map.of(),
        true,
        app -> {
          AtomicBoolean signalled = terminal.signalled();
          app.await(() -> !app.process().isAlive() || signalled.get());
          return Terminal.await(signalled::get, SIGNAL_DELAY) ? Map.of() : exitOf(app);
        });
  }

  Run toItsEnd(Way way, Duration limit) throws IOException {
    return run(
        way,
        Map.of(),
        false,
        app ->
            app.await(() -> !app.process().isAlive(), limit)
                ? exitOf(app)
                : Map.of(Run.EXIT_CODE, "none: it was still running, and the check ended it"));
  }

  Run visit(Way way, List<String> paths) throws IOException {
    return run(way, visitor.variables(), false, app -> visitor.visit(app, paths));
  }

  private static Map<String, String> exitOf(RunningApp app) {
    return Map.of(Run.EXIT_CODE, String.valueOf(app.process().exitValue()));
  }

  /** Gives the first parts of a run, or none if the user ended it. */
  private interface Observer {
    Map<String, String> observe(RunningApp app) throws IOException;
  }

  private Run run(Way way, Map<String, String> variables, boolean isShown, Observer observer)
      throws IOException {
    Path folder = scratch.copyOf(way.folder());
    way.stage().setUp(folder);
    var command = new ProcessBuilder(new ArrayList<>(way.command())).directory(folder.toFile());
    command.command().addAll(inputs.argumentsIn(scratch));
    command.environment().clear();
    command.environment().putAll(way.variables());
    command.environment().putAll(variables);
    command.environment().put("PWD", folder.toString());

    Instant start = Instant.now();
    var parts = new LinkedHashMap<String, String>();
    var app = new RunningApp(command, scratch, terminal, isShown);
    try (app) {
      input.feed(app.process());
      parts.putAll(observer.observe(app));
    }
    Duration time = Duration.between(start, Instant.now());
    boolean wasStopped = parts.isEmpty() && terminal.signalled().getAndSet(false);
    terminal.stopIfSignalled();

    List<FileUse> uses = app.trace().uses(subject);
    String errors = Texts.of(app.err());
    if (parts.containsKey(Run.EXIT_CODE)) {
      parts.put("standard output", Texts.of(app.out()));
      parts.put(Run.STANDARD_ERROR, errors);
      parts.putAll(writtenFiles(way, uses));
    }
    way.stage().park();
    var texts =
        new Texts(subject, scratch, folder, Path.of(way.command().get(0)), mounts(app.trace()));
    parts.replaceAll((name, text) -> texts.normalize(text));
    return new Run(parts, texts.normalize(errors), app.trace(), uses, time, wasStopped);
  }

  /** What an app writes beside its code goes to the executable's home, so it isn't listed. */
  private Map<String, String> writtenFiles(Way way, List<FileUse> uses) throws IOException {
    Predicate<Path> isNamed = inputs.covering();
    var all = new HashSet<>(uses);
    var names = new StringBuilder();
    var parts = new LinkedHashMap<>(Map.of("the list of written files", ""));
    for (Path copy : way.stage().changes()) {
      Path file = scratch.originalOf(copy).orElse(null);
      // A server's home gets copies of its packed files.
      if (file == null || (subject.isServer() && subject.owns(file))) {
        continue;
      }
      // A time or an id in its name would keep a file from being compared with that of another run.
      String name =
          SlashPaths.relative(way.folder(), file)
              .replaceAll("\\d{8,}|\\d{4}(\\D\\d\\d){5}(\\D\\d{3})?", "<time>");
      if (CACHED.matcher(name).find()) {
        continue;
      }
      if (!subject.owns(file)
          || isNamed.test(file)
          || all.contains(new FileUse(Access.WRITE, file, true))) {
        names
            .append(name)
            .append(Files.exists(copy, LinkOption.NOFOLLOW_LINKS) ? "\n" : " (deleted)\n");
      }
      if (Files.isRegularFile(copy, LinkOption.NOFOLLOW_LINKS) && Files.isReadable(copy)) {
        parts.put("the written file " + name, Texts.of(copy));
      }
    }
    parts.put("the list of written files", names.toString());
    return parts;
  }

  /** Native code moves an app from its usual path, and then its entry tells where to. */
  private List<Path> mounts(Trace trace) {
    Provenance provenance = subject.contents().provenance();
    Path link = subject.project().start().main().link();
    String entry =
        File.separator
            + (link == null ? Path.of(provenance.entry()) : subject.root().relativize(link));
    var mounts = new ArrayList<Path>();
    for (String script : trace.all(Trace.Kind.ENTRY)) {
      if (script.endsWith(entry) && script.startsWith(scratch.home().toString())) {
        mounts.add(Path.of(script.substring(0, script.length() - entry.length())));
      }
    }
    mounts.add(Path.of(File.separatorChar == '/' ? "/snapshot/app" : "C:\\snapshot\\app"));
    return mounts;
  }
}
