package jpkg.internal.pipeline.check;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jpkg.internal.fetch.Platform;
import jpkg.internal.fetch.Platform.Os;
import jpkg.internal.model.node.Project;

/** The variables of each kind of run: the user's own, with every folder moved to the scratch. */
final class Environments {
  /** Those that would lead the app out of its scratch home, or to another Node's packages. */
  private static final Pattern DROPPED =
      Pattern.compile(
          "(?i)XDG_\\w+_HOME|JPKG_APP_(HOME|CACHE)|PKG_NATIVE_CACHE_PATH|(STATE|CACHE)_DIRECTORY"
              + "|NODE_COMPILE_CACHE|npm_config_cache|OLDPWD|INIT_CWD|PATH");

  private static final Pattern ABSOLUTE_PATH =
      Pattern.compile("(?<![\\w.-])/[^/\\s\"':;,?][^\\s\"':;,?]*");

  private static final Os OS = Platform.host().os();

  private final Subject subject;
  private final Scratch scratch;
  private final Map<String, String> common = new HashMap<>();
  private final List<String> usersPath = new ArrayList<>();
  private final List<String> pathWithoutNode = new ArrayList<>();

  Environments(Subject subject, Scratch scratch, Map<String, String> users) throws IOException {
    this.subject = subject;
    this.scratch = scratch;
    users.forEach(
        (name, value) -> {
          if (name.equalsIgnoreCase("PATH")) {
            usersPath.addAll(List.of(value.split(File.pathSeparator)));
          } else if (!DROPPED.matcher(name).matches()) {
            common.put(name, inCopy(value));
          }
        });
    set(scratch.home(), "HOME", "USERPROFILE");
    set(scratch.temporary(), "TMPDIR", "TMP", "TEMP");
    if (OS == Os.WINDOWS) {
      set(dataFolder(scratch), "APPDATA");
      set(scratch.home().resolve("AppData/Local"), "LOCALAPPDATA");
    }
    Trace.install(subject, scratch, common);
    for (String entry : new LinkedHashSet<>(usersPath)) {
      if (new File(entry).isAbsolute() && inCopy(entry).equals(entry)) {
        pathWithoutNode.add(withoutNode(Path.of(entry)).toString());
      }
    }
  }

  /** The user's data folder, as a run sees it. */
  static Path dataFolder(Scratch scratch) {
    return scratch
        .home()
        .resolve(
            OS == Os.WINDOWS
                ? "AppData/Roaming"
                : OS == Os.MACOS ? "Library/Application Support" : ".local/share");
  }

  Map<String, String> forNode() {
    Project project = subject.project();
    var variables =
        new HashMap<>(
            subject.startsDirectly()
                ? project.start().main().variables()
                : Map.<String, String>of());
    variables.putAll(common);
    var path = new ArrayList<>(List.of(subject.node().resolveSibling("").toString()));
    // As npm start does.
    for (Path folder = project.start().main().folder();
        subject.isServer() && folder != null && folder.startsWith(subject.root());
        folder = folder.getParent()) {
      path.add(scratch.copyOf(folder.resolve("node_modules/.bin")).toString());
    }
    usersPath.forEach(entry -> path.add(inCopy(entry)));
    variables.put("PATH", String.join(File.pathSeparator, path));
    return variables;
  }

  Map<String, String> forExecutable() {
    var variables = new HashMap<>(common);
    variables.put("PATH", String.join(File.pathSeparator, pathWithoutNode));
    return variables;
  }

  private void set(Path folder, String... names) {
    Stream.of(names).forEach(name -> common.put(name, folder.toString()));
  }

  /** A text whose paths in the checkout lead to their copies. */
  String inCopy(String text) {
    String real =
        ABSOLUTE_PATH
            .matcher(text)
            .replaceAll(path -> Matcher.quoteReplacement(throughLinks(path.group())));
    return real.replaceAll(
        "(?<![\\w.-])" + Pattern.quote(subject.root().toString()) + "(?![^/\\\\:;,?\"'\\s])",
        Matcher.quoteReplacement(scratch.copyOf(subject.root()).toString()));
  }

  /** The real spelling of a path that a link leads into the checkout. Any other stays as it is. */
  private String throughLinks(String path) {
    for (File start = new File(path); start != null; start = start.getParentFile()) {
      try {
        Path real = start.toPath().toRealPath();
        return real.startsWith(subject.root()) && path.startsWith(start.getPath())
            ? real + path.substring(start.getPath().length())
            : path;
      } catch (IOException | InvalidPathException absent) {
        // The folder above may exist.
      }
    }
    return path;
  }

  /** Node may share its folder with the system's programs, which then get one of links. */
  private Path withoutNode(Path folder) throws IOException {
    Predicate<Path> isNode =
        file -> file.getFileName().toString().matches("node(js|\\.exe|\\.cmd)?");
    List<Path> programs = FileSet.childrenOf(folder);
    if (programs.stream().noneMatch(isNode)) {
      return folder;
    }
    Path links = Files.createTempDirectory(scratch.folder(), "path");
    // Windows lets few users make links, and there Node has a folder of its own.
    for (Path program : OS == Os.WINDOWS ? List.<Path>of() : programs) {
      if (!isNode.test(program)) {
        Files.createSymbolicLink(links.resolve(program.getFileName()), program);
      }
    }
    return links;
  }
}
