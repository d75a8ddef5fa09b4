package jpkg.internal.packer.node;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jpkg.internal.model.node.BuiltStart;
import jpkg.internal.model.node.NodeApp;
import jpkg.internal.model.node.Project;
import jpkg.internal.model.node.Server;
import jpkg.internal.model.node.ShippedStart;
import jpkg.internal.model.node.StartCommand;
import jpkg.internal.model.node.Step;
import jpkg.internal.vfs.SlashPaths;
import org.jspecify.annotations.Nullable;

/** Divides a start command between Node, which gets flags, and the bootstrap's manifest. */
public final class BootStart {
  private static final Pattern UNSAFE = Pattern.compile("[^\\w@.-]|^\\.|\\.$|^$");

  /** V8 reads these only as it starts, and NODE_OPTIONS can't carry them. */
  private static final String ONLY_BAKED = "--(stack[-_]size|harmony|js[-_]).*";

  private BootStart() {}

  /** The flags that all steps have, and that Node can act on before the app's files are mounted. */
  public static List<String> bakedFlags(NodeApp app, Project project) {
    List<Step> steps = project.steps();
    var baked = new ArrayList<>(earlyFlags(steps.get(0), app, project));
    steps.forEach(step -> baked.retainAll(step.nodeFlags()));
    steps.stream()
        .flatMap(step -> step.nodeFlags().stream())
        .filter(flag -> !baked.contains(flag) && flag.matches(ONLY_BAKED))
        .forEach(baked::add);
    return baked;
  }

  private static List<String> earlyFlags(Step step, NodeApp app, Project project) {
    return step.nodeFlags().stream()
        .filter(
            flag ->
                !readsFromHome(flag, project) && !app.start().of(step).preloads().containsKey(flag))
        .toList();
  }

  static BuiltStart noted(NodeApp app, Project project) {
    StartCommand start = project.start();
    List<String> scripts =
        Stream.concat(Stream.of(start), project.commands().values().stream())
            .map(StartCommand::script)
            .filter(Objects::nonNull)
            .distinct()
            .toList();
    return new BuiltStart(start.server() != null, scripts, app.start().of(start.main()).link());
  }

  /** Adds the fields that aren't empty, since the bootstrap loads code for each that is there. */
  static void describe(NodeApp app, Project project, JsonObject manifest) {
    StartCommand start = project.start();
    var commands = new JsonArray();
    project
        .commands()
        .forEach(
            (name, command) -> {
              JsonObject fields = describe(command, app, project);
              fields.addProperty("command", name);
              put(fields, "script", command.script());
              commands.add(fields);
            });
    if (commands.isEmpty()) {
      describe(start, app, project).asMap().forEach(manifest::add);
    } else {
      manifest.add("commands", commands);
    }
    Server server = start.server();
    if (server != null) {
      var fields = new JsonObject();
      fields.addProperty("checkout", shipped(server.checkout(), app));
      if (!server.movesIntoCopy()
          && !server.app().equals(server.checkout())
          && server.app().startsWith(server.checkout())) {
        fields.addProperty("member", shipped(server.app(), app));
      }
      fields.add("outputs", toJson(app.start().outputs()));
      List<Path> emptied = server.framework() == null ? List.of() : server.framework().emptied();
      fields.add("emptied", toJson(emptied.stream().map(path -> shipped(path, app)).toList()));
      manifest.add("server", fields);
    }
    String homePackage = project.homePackage();
    if (homePackage != null) {
      var fields = new JsonObject();
      fields.addProperty("name", asFolders(homePackage));
      String checkout = shipped(project.folder(), app);
      fields.addProperty("checkout", checkout.startsWith("..") ? "" : checkout);
      manifest.add("package", fields);
    }
  }

  private static JsonObject describe(StartCommand command, NodeApp app, Project project) {
    JsonObject fields = describe(command.main(), app, project);
    put(
        fields,
        "before",
        command.before().stream().map(step -> describe(step, app, project)).toList());
    put(
        fields,
        "after",
        command.after().stream().map(step -> describe(step, app, project)).toList());
    return fields;
  }

  private static JsonObject describe(Step step, NodeApp app, Project project) {
    ShippedStart.Scripts scripts = app.start().of(step);
    var flags = new ArrayList<>(earlyFlags(step, app, project));
    flags.removeAll(bakedFlags(app, project));
    var envFiles = new ArrayList<List<Object>>();
    var preloads = new ArrayList<List<String>>();
    for (String flag : step.nodeFlags()) {
      String[] parts = flag.split("=", 2);
      String preload = scripts.preloads().get(flag);
      if (preload != null) {
        preloads.add(List.of(parts[0].replace("--loader", "--experimental-loader"), preload));
      } else if (readsFromHome(flag, project)) {
        envFiles.add(List.of(parts[1], parts[0].equals("--env-file")));
      }
    }
    var fields = new JsonObject();
    fields.addProperty("entry", scripts.entry());
    put(fields, "link", scripts.link());
    Server server = project.start().server();
    if (server != null && !server.movesIntoCopy() && !step.folder().equals(server.checkout())) {
      fields.addProperty("folder", shipped(step.folder(), app));
    }
    put(fields, "flags", flags);
    put(fields, "preloads", preloads);
    put(fields, "env", step.variables().isEmpty() ? null : new TreeMap<>(step.variables()));
    put(fields, "envFiles", envFiles);
    put(fields, "args", step.arguments());
    return fields;
  }

  private static void put(JsonObject fields, String name, @Nullable Object value) {
    if (value != null && !List.of().equals(value)) {
      fields.add(name, toJson(value));
    }
  }

  private static JsonElement toJson(Object value) {
    return Converter.GSON.toJsonTree(value);
  }

  /** Making it takes long, and a plain command has no need of it. */
  private static final class Converter {
    static final Gson GSON = new Gson();
  }

  /** A scope is a folder. What a file system might read in another way is escaped. */
  private static String asFolders(String packageName) {
    String[] parts =
        packageName.startsWith("@") ? packageName.split("/", 2) : new String[] {packageName};
    return Stream.of(parts)
        .map(part -> UNSAFE.matcher(part).replaceAll(each -> escaped(each.group())))
        .collect(Collectors.joining("/"));
  }

  private static String escaped(String text) {
    return "%" + HexFormat.ofDelimiter("%").formatHex(text.getBytes(UTF_8));
  }

  private static String shipped(Path path, NodeApp app) {
    return SlashPaths.relative(app.shipment().root(), path);
  }

  private static boolean readsFromHome(String flag, Project project) {
    return project.start().server() != null && flag.matches("(?s)--env-file(-if-exists)?=.*");
  }
}
