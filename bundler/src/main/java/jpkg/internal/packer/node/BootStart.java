package jpkg.internal.packer.node;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jpkg.internal.model.node.NodeApp;
import jpkg.internal.model.node.Project;
import jpkg.internal.model.node.Server;
import jpkg.internal.model.node.StartCommand;
import jpkg.internal.vfs.SlashPaths;

/** Divides a start command between Node, which gets flags, and the bootstrap's manifest. */
public final class BootStart {
  private static final Pattern UNSAFE = Pattern.compile("[^\\w@.-]|^\\.|\\.$|^$");

  private BootStart() {}

  /** The flags that Node can act on before the app's files are mounted. */
  public static List<String> bakedFlags(NodeApp app, StartCommand start) {
    return start.nodeFlags().stream()
        .filter(flag -> !readsFromHome(flag, start) && !app.start().preloads().containsKey(flag))
        .toList();
  }

  /** Adds the fields that aren't empty, since the bootstrap loads code for each that is there. */
  static void describe(NodeApp app, Project project, JsonObject manifest) {
    StartCommand start = project.start();
    var gson = new Gson();
    if (!start.variables().isEmpty()) {
      manifest.add("env", gson.toJsonTree(new TreeMap<>(start.variables())));
    }
    List<List<Object>> envFiles =
        start.nodeFlags().stream()
            .filter(flag -> readsFromHome(flag, start))
            .map(flag -> List.<Object>of(flag.split("=", 2)[1], flag.startsWith("--env-file=")))
            .toList();
    if (!envFiles.isEmpty()) {
      manifest.add("envFiles", gson.toJsonTree(envFiles));
    }
    var preloads = new ArrayList<List<String>>();
    for (String flag : start.nodeFlags()) {
      String path = app.start().preloads().get(flag);
      if (path != null) {
        preloads.add(
            List.of(flag.split("=", 2)[0].replace("--loader", "--experimental-loader"), path));
      }
    }
    if (!preloads.isEmpty()) {
      manifest.add("preloads", gson.toJsonTree(preloads));
    }
    if (!start.arguments().isEmpty()) {
      manifest.add("args", gson.toJsonTree(start.arguments()));
    }
    Map<String, String> commands = app.start().commands();
    if (!commands.isEmpty()) {
      var pairs = commands.entrySet().stream().map(each -> List.of(each.getKey(), each.getValue()));
      manifest.add("commands", gson.toJsonTree(pairs.toList()));
    }
    Server server = start.server();
    if (server != null) {
      var fields = new JsonObject();
      fields.addProperty("checkout", shipped(server.checkout(), app));
      fields.add("outputs", gson.toJsonTree(app.start().outputs()));
      List<Path> emptied = server.framework() == null ? List.of() : server.framework().emptied();
      fields.add(
          "emptied", gson.toJsonTree(emptied.stream().map(path -> shipped(path, app)).toList()));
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

  private static boolean readsFromHome(String flag, StartCommand start) {
    return start.server() != null && flag.matches("(?s)--env-file(-if-exists)?=.*");
  }
}
