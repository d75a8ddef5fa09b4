package jpkg.internal.scan;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What code does with a path. All that jpkg knows of functions and options stands here. */
public enum PathAction {
  /** It reads a file, or lists or serves a folder. */
  READ,
  /** It starts a worker or a child. */
  RUN,
  WRITE,
  /** It makes a folder. */
  MAKE,
  /** It tells a database or another library to keep data there. */
  STORE,
  /** The name of a function or an option only suggests that. */
  MAY_STORE,
  /** It only asks whether something is there. */
  ASK,
  /** It only prints or compares the path, or removes the file. */
  NONE,
  /** It hands the path to something unknown. */
  PASS;

  private static final Map<String, PathAction> FUNCTIONS =
      table(
          Map.of(
              READ,
                  "readFile readdir createReadStream sendFile static serveStatic readJson readJSON copyFile cp",
              RUN, "Worker fork",
              WRITE,
                  "writeFile appendFile createWriteStream truncate rename outputFile outputJson writeJson writeJSON",
              MAKE, "mkdir mkdtemp",
              STORE,
                  "Database DatabaseSync Level ClassicLevel Datastore PouchDB PGlite Loki JSONFile JSONFilePreset"
                      + " JSONFileSyncPreset FileSync FileAsync destination toFile mv mkdirp ensureDir ensureFile",
              ASK, "exists pathExists access stat lstat",
              NONE,
                  "log warn error info debug Error includes startsWith endsWith indexOf replace split basename relative unlink rm"));

  private static final Map<String, PathAction> OPTIONS =
      table(
          Map.of(
              READ,
              "root",
              MAY_STORE,
              "filename dirname",
              STORE,
              "dest destination uploadDir tempFileDir storage dataDir database logFile"
                  + " autoSchemaFile emitSchemaFile"));

  /** Whether the path is where the app keeps what it writes. */
  public boolean keepsData() {
    return this == WRITE || this == MAKE || this == STORE || this == MAY_STORE;
  }

  /** What a function, in any of its forms, does with a path among its arguments. */
  static PathAction ofCall(String function, boolean firstArgument) {
    String name =
        function.endsWith("Sync") && !FUNCTIONS.containsKey(function)
            ? function.substring(0, function.length() - "Sync".length())
            : function;
    boolean mayWrite =
        name.startsWith("write") || name.startsWith("save") || name.contains("Write");
    PathAction action =
        FUNCTIONS.getOrDefault(
            name, name.startsWith("writeFile") ? STORE : mayWrite ? MAY_STORE : PASS);
    if (firstArgument || action == NONE) {
      return action;
    }
    return List.of("copyFile", "cp", "rename", "move").contains(name) ? WRITE : PASS;
  }

  static PathAction ofOption(String name) {
    return OPTIONS.getOrDefault(name, PASS);
  }

  private static Map<String, PathAction> table(Map<PathAction, String> rows) {
    var table = new HashMap<String, PathAction>();
    rows.forEach(
        (action, names) -> List.of(names.split(" ", -1)).forEach(name -> table.put(name, action)));
    return table;
  }
}
