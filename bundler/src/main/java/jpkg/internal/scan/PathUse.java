package jpkg.internal.scan;

import jpkg.internal.scan.Reference.Kind;

/**
 * What a function does with a path that it is given.
 *
 * @param mustExist whether the call throws on a missing path, with no callback or promise to catch
 */
record PathUse(Kind kind, boolean mustExist) {
  static PathUse of(String function, boolean firstArgument) {
    boolean sync = function.endsWith("Sync");
    String name = sync ? function.substring(0, function.length() - 4) : function;
    return switch (name) {
      case "copyFile", "cp" -> new PathUse(firstArgument ? Kind.READ : Kind.WRITE, sync);
      case "rename" -> new PathUse(Kind.WRITE, false);
      default -> firstArgument ? ofFirstArgument(name, sync) : new PathUse(Kind.PATH, false);
    };
  }

  private static PathUse ofFirstArgument(String name, boolean sync) {
    return switch (name) {
      case "readFile", "readdir", "createReadStream", "sendFile", "static" ->
          new PathUse(Kind.READ, sync);
      case "Worker", "fork" -> new PathUse(Kind.RUN, true);
      case "writeFile",
          "appendFile",
          "createWriteStream",
          "mkdir",
          "mkdtemp",
          "truncate",
          "outputFile",
          "outputJson",
          "writeJson" ->
          new PathUse(Kind.WRITE, false);
      default -> new PathUse(Kind.PATH, false);
    };
  }
}
