package jpkg.internal.walker.node.common;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import jpkg.internal.resolve.DiskEntry;

/** What the name of a file or a folder says of it. All such lists stand here, in lower case. */
public enum Names {
  /** Folders of build output. */
  OUTPUT(
      "(.*[-_.])?(dist|build|generated)([-_].*)?|gen|public|static|assets|bundles?|compiled|out|www|wwwroot|_site|css|js"),
  /** Folders that hold sources just as often. They are output only if git ignores all of them. */
  LIBRARY("lib|esm|cjs"),
  /** Folders that frameworks serve with no code to say so. */
  SERVED("public|static"),
  /** Files of the kinds that bundlers write. */
  BUNDLE(
      "(.*\\.([cm]?js|css|html|map|wasm|node|webmanifest|woff2?|ttf|license\\.txt)|.*manifest\\.json)(\\.gz|\\.br)?"),
  /** What only the next build needs. */
  CACHE("\\.(cache|turbo|parcel-cache)"),
  /** Folders whose files an app or a tool can make again. */
  SCRATCH("\\.?(cache|te?mp|sessions)|coverage|\\.nyc_output"),
  /** Folders in which a build keeps its earlier steps. */
  INTERMEDIATE(
      "(.*[-_.])?(dist|build|generated)([-_.].*)?|gen|out|target|\\.(svelte-kit|nuxt|next|output|astro|vercel|netlify|wrangler|angular|nx|yarn|venv|turbo|.*cache)"),
  UPLOADS("uploads?"),
  LOG_FOLDER("logs?"),
  LOG(".*\\.(log(\\.\\d.*|\\.gz)?|pid)|nohup\\.out"),
  DATABASE(".*\\.(db3?|sqlite3?|duckdb|rdb)(-wal|-shm|-journal|\\.(wal|bak|old))?"),
  /** Each machine has its own, and apps do without them. */
  LOCAL_SETTINGS("(.*\\.)?local(-\\w+)?\\.\\w+"),
  SETTINGS(
      "(.*(config(uration)?|settings|secrets?|credentials)|(.*[-_.])?(env|conf|creds))([-_.].*)?|(auth|environment|passwords?|(api[-_]?)?(keys?|tokens?))\\.\\w+|.*\\.(ini|cfg)"),
  SETTINGS_FOLDER("conf|configs?|settings|secrets"),
  /** The word that sets a template apart, as in config.example.js. */
  TEMPLATE("example|sample|template|tpl|dist|defaults?"),
  /** What editors, systems and compilers leave about. */
  LITTER("\\..*|.*(~|\\.(bak|orig|swp|tsbuildinfo|d\\.[cm]?ts))|thumbs\\.db|desktop\\.ini"),
  /** Files that only keep their folder in git. */
  PLACEHOLDER("\\.(gitkeep|keep|gitignore|npmignore)"),
  /** Scripts whose strings name what they pass over, and not what a build makes. */
  CHECKER("\\.?(eslint|jest|vitest|prettier).*|.*\\.(test|spec)\\.\\w+"),
  /** What most projects have, so that a command may well mean its user's. */
  OF_ANY_PROJECT(
      "\\..*|package(-lock)?\\.json|.*\\.(md|lock|toml)|(.*compose.*|renovate|composer|deno|lerna|nx|turbo|vercel|biome|app|manifest|action|openapi)\\.(json.?|ya?ml)|(licen[cs]e|readme|changelog|notice|authors|version|makefile|dockerfile).*"
          + "|.*(config|settings|lock|workspace).*|(index|main)\\.[cm]?[jt]sx?|src|lib|bin|dist|build|out|tests?|docs|examples?|scripts|packages|data|node_modules"),
  /** Folders and scripts that only build or test the app. */
  TOOL(
      "(__)?(tests?|specs?|mocks|fixtures)(__)?|e2e|scripts|tools|examples?|docs|bench(marks?)?|\\..+|.*\\.(test|spec|config)\\.\\w+");

  private final Pattern pattern;

  Names(String names) {
    pattern = Pattern.compile(names);
  }

  public boolean has(String name) {
    return pattern.matcher(name.toLowerCase(Locale.ROOT)).matches();
  }

  public boolean has(DiskEntry entry) {
    return has(entry.name());
  }

  /** Whether a path from the checkout leads to logs, uploads or local settings. */
  public static boolean areData(String path) {
    List<String> names = List.of(path.split("/", -1));
    String last = names.get(names.size() - 1);
    return LOG.has(last)
        || LOCAL_SETTINGS.has(last)
        || names.stream().anyMatch(name -> UPLOADS.has(name) || LOG_FOLDER.has(name));
  }

  /** By its name, or by the header of SQLite, whose files are whole pages. */
  public static boolean isDatabase(DiskEntry file) {
    return DATABASE.has(file)
        || (file.size() % 512 == 0
            && new String(file.head(15), ISO_8859_1).equals("SQLite format 3"));
  }

  public static boolean areSettings(String folder, String file) {
    return SETTINGS.has(file) || LOCAL_SETTINGS.has(file) || SETTINGS_FOLDER.has(folder);
  }
}
