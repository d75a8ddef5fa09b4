package jpkg.internal.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import jpkg.internal.cli.Flag.Shape;
import jpkg.internal.model.BuildRequest.Draft;
import picocli.CommandLine.ParseResult;

/** A flag, and what its values set in a request. */
record BuildFlag(Flag flag, BiConsumer<Draft, List<String>> setter) {
  static BuildFlag toggle(String names, String help, BiConsumer<Draft, Boolean> setter) {
    return new BuildFlag(
        Flag.toggle(names, help),
        (request, values) -> setter.accept(request, values.contains("true")));
  }

  static BuildFlag text(String names, String label, String help, BiConsumer<Draft, String> setter) {
    return new BuildFlag(
        Flag.of(names, Shape.TEXT, label, help),
        (request, values) -> setter.accept(request, values.get(0)));
  }

  static BuildFlag spelledPath(
      String names, String label, String help, BiConsumer<Draft, String> setter) {
    return new BuildFlag(
        Flag.of(names, Shape.PATH, label, help),
        (request, values) -> setter.accept(request, values.get(0)));
  }

  static BuildFlag path(String names, String label, String help, BiConsumer<Draft, Path> setter) {
    return spelledPath(
        names,
        label,
        help,
        (request, value) -> setter.accept(request, request.folder.resolve(value)));
  }

  static BuildFlag list(
      String names, String label, String help, BiConsumer<Draft, List<String>> setter) {
    return new BuildFlag(Flag.of(names, Shape.LIST, label, help), setter);
  }

  static BuildFlag texts(
      String names, String label, String help, BiConsumer<Draft, List<String>> setter) {
    return new BuildFlag(Flag.of(names, Shape.TEXTS, label, help), setter);
  }

  static BuildFlag paths(
      String names, String label, String help, BiConsumer<Draft, List<Path>> setter) {
    return new BuildFlag(
        Flag.of(names, Shape.PATHS, label, help),
        (request, values) ->
            setter.accept(request, values.stream().map(request.folder::resolve).toList()));
  }

  static <E extends Enum<E>> BuildFlag choice(
      String names, List<E> choices, String help, BiConsumer<Draft, E> setter) {
    List<String> words =
        choices.stream().map(each -> each.name().toLowerCase(Locale.ROOT)).toList();
    return new BuildFlag(
        Flag.choice(names, words, help),
        (request, values) -> setter.accept(request, choices.get(words.indexOf(values.get(0)))));
  }

  static List<Flag> flagsOf(List<BuildFlag> rows) {
    return rows.stream().map(BuildFlag::flag).toList();
  }

  /** Sets what those of the flags that were given stand for. */
  static void read(ParseResult arguments, List<BuildFlag> rows, Draft request) {
    for (BuildFlag row : rows) {
      if (FlagOptions.isSet(arguments, row.flag)) {
        row.setter.accept(request, FlagOptions.values(arguments, row.flag));
      }
    }
  }

  void set(Draft request, List<String> values) {
    setter.accept(request, flag.checked(values));
  }

  @Override
  public String toString() {
    return flag.toString();
  }
}
