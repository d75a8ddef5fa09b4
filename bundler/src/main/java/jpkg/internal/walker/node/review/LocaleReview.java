package jpkg.internal.walker.node.review;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.model.ShippedFile;
import jpkg.internal.model.node.NodeApp;
import jpkg.internal.scan.LocaleName;
import jpkg.internal.walker.node.common.FileKinds;

/** Warns of own code that names a locale which {@code --locales} drops. */
public final class LocaleReview {
  private static final int NAMED_LANGUAGES = 5;

  private LocaleReview() {}

  /** One warning for each script, at the first such name. */
  public static List<Finding> review(NodeApp app, Set<String> dropped) throws IOException {
    var warnings = new ArrayList<Finding>();
    if (dropped.isEmpty()) {
      return warnings;
    }
    var own = new HashSet<String>();
    app.shipment().components().stream().filter(c -> c.own()).forEach(c -> own.add(c.root()));
    var reached = new HashSet<String>();
    app.graph().forEach(module -> reached.add(module.path()));
    for (ShippedFile file : app.shipment().files()) {
      boolean isReached = reached.contains(file.path());
      if ((file.component() == null || own.contains(file.component()))
          && (isReached || FileKinds.isScript(file.path()))
          && file.body() instanceof ShippedFile.Data data) {
        // A script that nothing names may be a browser's, so there only a call counts.
        List<LocaleName> names =
            app.scriptAt(file.path(), data.content()).locales().stream()
                .filter(
                    name ->
                        name.passed()
                            ? dropped.contains(languageOf(name))
                            : isReached && dropped.contains(name.tag()))
                .toList();
        if (!names.isEmpty()) {
          String path = app.shipment().root().resolve(file.path()).toString();
          warnings.add(warning(names).at(path, names.get(0).line()));
        }
      }
    }
    return warnings;
  }

  private static Finding warning(List<LocaleName> names) {
    var languages = new LinkedHashSet<String>();
    names.forEach(name -> languages.add(languageOf(name)));
    return Finding.warning(
        DiagnosticId.DROPPED_LOCALE,
        "the code names the locale '"
            + names.get(0).tag()
            + "', which --locales drops, so Intl will use the default locale for it",
        languages.size() > NAMED_LANGUAGES
            ? "This file names " + languages.size() + " such languages. Use --locales all."
            : "Add " + String.join(",", languages) + " to --locales.");
  }

  private static String languageOf(LocaleName name) {
    return name.tag().split("-", 2)[0].toLowerCase(Locale.ROOT);
  }
}
