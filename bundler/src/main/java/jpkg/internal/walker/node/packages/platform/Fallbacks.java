package jpkg.internal.walker.node.packages.platform;

import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import jpkg.internal.model.ShippedFile;
import jpkg.internal.model.node.SourceModule;
import jpkg.internal.scan.Comments;

/** Tells whether a package carries on in JavaScript when its addon fails to load. */
final class Fallbacks {
  /** A require of an addon's path, or of a helper that is called at once to find the addon. */
  private static final String LOAD =
      "require\\(\\s*['\"`][^'\"`\\n]*(?:(?:\\.node|/(?:Release|Debug)/[\\w-]+)['\"`]\\s*\\)"
          + "|['\"`]\\s*\\)\\s*\\(\\s*(?:(?:\\w+\\.)?(?:join|resolve)\\()?(?:__dirname|['\"][\\w-]+\\.node))"
          + "|require\\([^;\\n]*\\.node['\"`]|\\bdlopen\\(";

  /** Right after a catch: "if (!addon) throw". */
  private static final String DEMAND = "}[\\s;]*if\\s*\\([^)]*\\)\\s*(\\{[^}]*)?\\bthrow\\b";

  private Fallbacks() {}

  /**
   * True when each load stands in a try whose catch lets the error go. A catch that throws, exits
   * or keeps the error for later is only a way to a better message.
   */
  static boolean existIn(ShippedPackage owner, RequiredPackages required, Set<String> addonNames)
      throws IOException {
    return everyLoad(owner, required, addonNames, Fallbacks::isForgiven);
  }

  /** True when, beyond that, each catch visibly puts something in the addon's place. */
  static boolean areEvidentIn(
      ShippedPackage owner, RequiredPackages required, Set<String> addonNames) throws IOException {
    Pattern standIn =
        Pattern.compile("\\b(require|import)\\(|\\w ?= ?(?!null|undefined|false|void|!1)[^=> ]");
    return everyLoad(
        owner,
        required,
        addonNames,
        (code, site) ->
            handlerOf(code, site)
                .filter(
                    handler ->
                        standIn
                            .matcher(code)
                            .region(handler.end(), closingBrace(code, handler.end()))
                            .find())
                .isPresent());
  }

  /** True when each load stands in a try, whatever its catch does. */
  static boolean areTried(ShippedPackage owner, RequiredPackages required, Set<String> addonNames)
      throws IOException {
    return everyLoad(
        owner, required, addonNames, (code, site) -> handlerOf(code, site).isPresent());
  }

  private static boolean everyLoad(
      ShippedPackage owner,
      RequiredPackages required,
      Set<String> addonNames,
      BiPredicate<String, Integer> isSafe)
      throws IOException {
    String byName =
        addonNames.stream()
            .map(name -> "|require\\([^)\\n]*\\)\\s*\\(\\s*['\"]" + Pattern.quote(name) + "['\"]")
            .collect(Collectors.joining());
    Pattern load = Pattern.compile(LOAD + byName);
    Set<String> loaded =
        required.modulesOf(owner).stream().map(SourceModule::path).collect(Collectors.toSet());
    boolean found = false;
    for (ShippedFile file : owner.files) {
      boolean counts =
          loaded.isEmpty() ? file.path().matches(".*\\.[cm]?js") : loaded.contains(file.path());
      if (counts && file.body() instanceof ShippedFile.Data data) {
        var code = Comments.without(data.content().readAll());
        for (Matcher site = load.matcher(code); site.find(); found = true) {
          if (!isSafe.test(code, site.start())) {
            return false;
          }
        }
      }
    }
    return found;
  }

  private static boolean isForgiven(String code, int site) {
    MatchResult handler = handlerOf(code, site).orElse(null);
    if (handler == null) {
      return false;
    }
    int after = closingBrace(code, handler.end());
    String body = code.substring(handler.end(), after);
    Matcher demand = Pattern.compile(DEMAND).matcher(code).region(after, code.length());
    String keepsError = handler.group(1) == null ? "" : "|(= ?|push\\()" + handler.group(1) + "\\b";
    return !demand.lookingAt()
        && !Pattern.compile("\\b(throw|exit|reject)\\b" + keepsError).matcher(body).find();
  }

  /** Counts braces without regard to strings. A miscount errs towards "no fallback". */
  private static Optional<MatchResult> handlerOf(String code, int site) {
    Matcher handler =
        Pattern.compile("}\\s*catch\\s*(?:\\(\\s*(\\w+)[^)]*\\))?\\s*\\{").matcher(code);
    for (int end = closingBrace(code, site);
        end < code.length();
        end = closingBrace(code, end + 1)) {
      if (handler.region(end, code.length()).lookingAt()) {
        return Optional.of(handler);
      }
    }
    return Optional.empty();
  }

  /** The end of the block that holds a position, or of the code. */
  private static int closingBrace(String code, int from) {
    int depth = 0;
    for (int at = from; at < code.length(); at++) {
      if (code.charAt(at) == '{') {
        depth++;
      } else if (code.charAt(at) == '}' && depth-- == 0) {
        return at;
      }
    }
    return code.length();
  }
}
