package jpkg.internal.config.node.start;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** All that jpkg knows of particular packages. */
final class Frameworks {
  /** How much of what the server needs lies in the output. */
  enum Reach {
    /** The server imports installed packages. */
    BUNDLED,
    /** The server's folder has its own node_modules. */
    TRACED,
    /** A cut-down copy of the whole checkout, into which the server moves. */
    CHECKOUT
  }

  /**
   * One way in which a framework builds a server. Paths count from the output folder; those that
   * start with {@code ../} lie beside it.
   *
   * @param packages a project uses the framework if it declares one of these
   * @param output the output folder's usual name
   * @param marker a file by which a finished build is known, in a folder of any name
   * @param unfit matches the marker's text if the build was made for another kind of host
   * @param server the script to start; absent if {@code command} starts the server
   * @param command the framework's production command
   * @param host the variable from which the server takes its host
   * @param loaded what the server loads by computed names
   * @param emptied where the server keeps pages that hold only for this build
   * @param omitted what only the next build needs
   * @param placed what the framework expects its users to copy in beside the server
   * @param hint how to get a smaller executable
   */
  record Framework(
      String title,
      List<String> packages,
      String output,
      String marker,
      @Nullable String unfit,
      @Nullable String server,
      List<String> command,
      Reach reach,
      String host,
      List<String> loaded,
      List<String> emptied,
      List<String> omitted,
      List<String> placed,
      @Nullable String hint) {}

  /** The first row that fits a project counts. */
  static final List<Framework> TABLE =
      List.of(
          new Framework(
              "Next",
              List.of("next"),
              ".next",
              "required-server-files.json",
              null,
              "standalone/server.js",
              List.of("next", "start"),
              Reach.CHECKOUT,
              "HOSTNAME",
              List.of("server"),
              List.of("server"),
              List.of(),
              List.of("static", "../public"),
              null),
          new Framework(
              "Next",
              List.of("next"),
              ".next",
              "required-server-files.json",
              "\"output\":\\s*\"export\"",
              null,
              List.of("next", "start"),
              Reach.BUNDLED,
              "HOSTNAME",
              List.of(
                  "server",
                  "../next.config.js",
                  "../next.config.mjs",
                  "../next.config.ts",
                  "../next.config.mts"),
              List.of("server"),
              List.of("cache", "dev", "standalone", "trace", "trace-build", "types"),
              List.of(),
              "Set output: 'standalone' in Next's config, and the app takes about an eighth of the room."),
          simple(
              "Nitro",
              List.of(
                  "nuxt",
                  "nitro",
                  "nitropack",
                  "vinxi",
                  "@solidjs/start",
                  "@tanstack/react-start",
                  "@tanstack/solid-start"),
              ".output",
              "nitro.json",
              "\"preset\":\\s*\"(?!node([-_]server|[-_]cluster)?\")",
              "server/index.mjs",
              Reach.TRACED),
          simple(
              "SvelteKit",
              List.of("@sveltejs/kit", "@sveltejs/adapter-node"),
              "build",
              "handler.js",
              null,
              "index.js",
              Reach.BUNDLED),
          simple(
              "Astro",
              List.of("astro", "@astrojs/node"),
              "dist",
              "server/entry.mjs",
              null,
              "server/entry.mjs",
              Reach.BUNDLED),
          simple(
              "React Router",
              List.of("@react-router/dev", "@remix-run/dev"),
              "build",
              "server/index.js",
              null,
              null,
              Reach.BUNDLED));

  /** A package that depends on one of these is a part of the build, not of the server. */
  static final List<String> BUNDLERS = List.of("vite", "webpack");

  /** What frameworks load, as they start, to read a config that is written in TypeScript. */
  static final String CONFIG_COMPILER = "typescript";

  /** The flags by which frameworks' commands take a port or a host. */
  static final Map<String, String> ADDRESS_FLAGS =
      Map.of("-p", "port", "--port", "port", "-H", "host", "--host", "host", "--hostname", "host");

  /** Commands that only start the server of a finished build. */
  private static final Pattern LAUNCHERS =
      Pattern.compile("(next|nuxt|nuxi|vinxi|nitro) (start|preview)( .*)?");

  private static final Pattern DEVELOPMENT_TOOLS =
      Pattern.compile(
          "(vite|astro|ts-node-dev|tsnd|tsc-watch|babel-node|parcel|webpack-dev-server|concurrently"
              + "|npm-run-all|run-p|turbo|nx|lerna|electron|expo|wrangler)( .*)?"
              + "|ts-node(-esm)?(?!.* (-T|--transpile-only|--transpileOnly|--swc)\\b)( .*)?"
              + "|next|nuxt|nuxi|\\S+ (dev|develop|watch)( .*)?"
              + "|(nest|react-scripts|craco|docusaurus) start( .*)?"
              + "|(ng|webpack|vue-cli-service|eleventy) (--)?serve( .*)?");

  private static final Pattern BUILD_TOOLS =
      Pattern.compile(
          "(tsc|tsc-alias|tsup|tsdown|swc|babel|esbuild|rollup|webpack|sass|postcss|tailwindcss"
              + "|rimraf|rm|cp|copyfiles|echo|\\S+ (run )?((re)?build|compile|generate)(:\\S*)?)( .*)?");

  private Frameworks() {}

  static boolean isLauncher(String command) {
    return LAUNCHERS.matcher(command).matches();
  }

  static boolean isDevelopmentTool(String command) {
    return !command.startsWith("node ") && DEVELOPMENT_TOOLS.matcher(command).matches();
  }

  static boolean isBuildTool(String command) {
    return !command.startsWith("node ") && BUILD_TOOLS.matcher(command).matches();
  }

  private static Framework simple(
      String title,
      List<String> packages,
      String output,
      String marker,
      @Nullable String unfit,
      @Nullable String server,
      Reach reach) {
    List<String> none = List.of();
    List<String> loaded = marker.endsWith(".json") ? none : List.of(marker);
    return new Framework(
        title, packages, output, marker, unfit, server, none, reach, "HOST", loaded, none, none,
        none, null);
  }
}
