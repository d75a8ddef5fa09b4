package jpkg.internal.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.Spelling;
import jpkg.internal.model.Version;
import jpkg.internal.pipeline.FileNameEncoding;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** Chooses a command, runs it, and reports how it failed. */
public final class Main {
  private static final int FAILED = 1;
  private static final int BAD_USAGE = 2;
  private static final int UNWIND_SECONDS = 3;

  private Main() {}

  public static void main(String[] args) {
    // picocli would load java.sql and java.time for converters that no flag needs.
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
    System.setProperty("picocli.disable.closures", "true");
    // Java can't tell whether standard error is a terminal, but a launcher can.
    String told = System.getProperty("jpkg.terminal");
    boolean terminal = told == null ? Console.isAttached() : told.equals("true");
    Path folder = Path.of("").toAbsolutePath();
    var console = new Console(System.out, System.err, folder, usersEnvironment(), terminal);
    var ended = new CompletableFuture<Integer>();
    Thread main = Thread.currentThread();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> unwind(main, ended)));
    int status = FAILED;
    try {
      status = run(List.of(args), console);
    } finally {
      ended.complete(status);
    }
    System.exit(status);
  }

  /** A launcher changes the locale for Java's sake alone, so hooks and apps must not get it. */
  private static Map<String, String> usersEnvironment() {
    var environment = new HashMap<>(System.getenv());
    String own = environment.remove("JPKG_USER_LC_ALL");
    if (own != null) {
      environment.compute("LC_ALL", (name, launchers) -> own.isEmpty() ? null : own);
    }
    return environment;
  }

  /** On a signal the JVM would stop at once, and leave every stage's temporary files behind. */
  private static void unwind(Thread main, CompletableFuture<Integer> ended) {
    if (!ended.isDone()) {
      main.interrupt();
      ended.completeOnTimeout(FAILED, UNWIND_SECONDS, TimeUnit.SECONDS).join();
    }
  }

  static int run(List<String> args, Console console) {
    try {
      return dispatch(args, console);
    } catch (IOException | RuntimeException | LinkageError | VirtualMachineError e) {
      List<Finding> errors = DiagnosticPrinter.explain(e, console);
      DiagnosticPrinter.print(errors, console);
      return errors.get(errors.size() - 1).id() == DiagnosticId.USAGE ? BAD_USAGE : FAILED;
    } finally {
      console.out().flush();
      console.err().flush();
    }
  }

  /** The commands by name, in the order of the help. */
  private static Map<String, Command> commands() {
    var commands = new LinkedHashMap<String, Command>();
    commands.put("build", new BuildCommand());
    commands.put("init", new InitCommand());
    commands.put("release", new ReleaseCommand());
    commands.put("inspect", new InspectCommand());
    commands.put("check", new CheckCommand());
    commands.put("fetch", new FetchCommand());
    commands.put("completion", new CompletionCommand(Main::overview));
    return commands;
  }

  private static int dispatch(List<String> args, Console console) throws IOException {
    if (args.isEmpty() || args.equals(List.of("help")) || Flags.HELP.names().containsAll(args)) {
      overview().usage(args.isEmpty() ? console.err() : console.out(), Ansi.OFF);
      return args.isEmpty() ? BAD_USAGE : 0;
    }
    if (Flags.VERSION.names().containsAll(args)) {
      console.out().println(Version.current());
      return 0;
    }
    if (args.get(0).equals("help")) {
      return dispatch(List.of(args.get(1), Flags.HELP.toString()), console);
    }
    if (args.stream().takeWhile(arg -> !arg.equals("--")).anyMatch(Main::isKey)) {
      // Any other message would quote it.
      throw Failure.usage(
          "the command line holds the text of a key", "Write the key to a file, and name that.");
    }
    FileNameEncoding.requireReadable(System.getProperty("user.dir") + args);
    Command command = commands().get(args.get(0));
    if (command == null) {
      refuseMistypedCommand(args.get(0), console);
      return new PkgCommand(console).run(args);
    }
    CommandLine parser = Flags.parser(command.spec());
    parser.setCommandName("jpkg " + args.get(0));
    List<String> rest = args.subList(1, args.size());
    if (rest.stream().takeWhile(arg -> !arg.equals("--")).anyMatch(Flags.HELP.names()::contains)) {
      parser.usage(console.out(), Ansi.OFF);
      return 0;
    }
    ParseResult arguments = parser.parseArgs(rest.toArray(new String[0]));
    return command.run(arguments, console);
  }

  private static boolean isKey(String argument) {
    return argument.contains("-----BEGIN") && argument.matches("(?s)(--[\\w-]+=)?-----BEGIN.*");
  }

  /** Any other word is an input of pkg's command line. */
  private static void refuseMistypedCommand(String word, Console console) {
    Path folder = console.folder().resolve(console.environment().getOrDefault("CHDIR", ""));
    if (word.matches("[A-Za-z]+") && Files.notExists(folder.resolve(word))) {
      Spelling.nearest(word.toLowerCase(Locale.ROOT), commands().keySet())
          .ifPresent(
              meant -> {
                throw Failure.usage(
                    "\"" + word + "\" is no command, and no file",
                    "Did you mean jpkg " + meant + "?");
              });
    }
  }

  private static CommandLine overview() {
    var spec = Flags.add(CommandSpec.create().name("jpkg"), List.of(Flags.VERSION));
    spec.usageMessage()
        .customSynopsis("jpkg COMMAND [OPTIONS]", "       jpkg INPUT [pkg's options]")
        .description("Turns a Node.js or JVM app into one executable for each platform.")
        .footer(
            "",
            "`jpkg COMMAND --help` shows a command's options. With no command, jpkg takes",
            "pkg's command line: `jpkg . --help` shows it.");
    CommandLine overview = Flags.parser(spec);
    commands()
        .forEach((name, command) -> overview.addSubcommand(name, Flags.parser(command.spec())));
    return overview;
  }
}
