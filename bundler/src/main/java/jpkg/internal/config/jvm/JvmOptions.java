package jpkg.internal.config.jvm;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.diagnostics.Finding;
import jpkg.internal.fetch.Jdk;
import jpkg.internal.fetch.Platform;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/** The JVM flags that {@code --options} bakes in. */
public record JvmOptions(List<String> all) {
  private static final String WITH_ONE_DASH =
      "X[a-zX].*|D[^=]+=.*|(ea|da|verbose|javaagent|agentlib|agentpath)(:.*)?";
  private static final String WITH_TWO_DASHES =
      "enable-preview|(add-(opens|exports|reads|modules)|enable-native-access)=.*";

  /** They would take the place of the app. */
  private static final String LAUNCHING =
      "(-(jar|cp|classpath|m|version|help|h|\\?|X)|--(class-path|module|source|version|help|dry-run))([= ].*)?";

  /** They name the user's files, run the user's code, or take the user's memory. */
  private static final String NOT_FOR_THIS_MACHINE =
      "(?s)-(D|javaagent|agent|Xrun|Xlog|Xms|Xshare|splash|Xbootclasspath).*"
          + "|-XX:.*(File|Flags=|Record|Path|Archive|AOT|PreTouch|OnError|OnOutOf).*";

  /**
   * Reads what the command line split at commas. A piece with no dash continues a value, as in
   * {@code -Xlog:gc,safepoint}. As with Node's flags, the dashes may be left out of the whole list.
   */
  public static JvmOptions parse(List<String> pieces) {
    var options = new ArrayList<String>();
    boolean dashes = false;
    for (String piece : pieces) {
      int last = options.size() - 1;
      boolean inValue = last >= 0 && options.get(last).matches("(?s).*[:=].*");
      String flag = dashes && inValue && !piece.startsWith("-") ? null : asFlag(piece);
      if (flag != null) {
        options.add(flag);
        dashes = piece.startsWith("-");
      } else if (inValue) {
        options.set(last, options.get(last) + "," + piece);
      } else {
        throw refusal(
            piece + " is not a flag of the JVM", "Write them as in --options=-Xmx1g,-Dname=value.");
      }
    }
    return new JvmOptions(List.copyOf(options));
  }

  private static @Nullable String asFlag(String piece) {
    if (piece.matches(LAUNCHING)) {
      throw refusal(
          piece + " can't be baked in", "Use --class-path and --main-class to say what starts.");
    }
    if (piece.startsWith("-")) {
      return piece.replaceFirst("^(--[a-z-]+) +", "$1=");
    }
    return piece.matches(WITH_ONE_DASH)
        ? "-" + piece
        : piece.matches(WITH_TWO_DASHES) ? "--" + piece : null;
  }

  public boolean enablePreview() {
    return all.contains("--enable-preview");
  }

  /** The modules without which the JVM would refuse a flag, or warn of it. */
  public List<String> modules() {
    var modules = new ArrayList<String>();
    for (String option : all) {
      if (option.startsWith("--add-") || option.startsWith("--patch-module")) {
        modules.addAll(List.of(option.split("[=/,]")));
      } else if (option.matches("-(agentlib:|Xrun)jdwp.*")) {
        modules.add("jdk.jdwp.agent");
      } else if (option.matches("-XX:.*FlightRecord.*")) {
        modules.add("jdk.jfr");
      } else if (option.matches("-XX:\\+(En|Use)\\w*JVMCI.*")) {
        modules.add("jdk.internal.vm.ci");
      }
    }
    return modules;
  }

  /** Lets this machine's JVM judge the flags. It has the last word only for its own platform. */
  public List<Finding> check(Jdk local, Platform target) throws IOException {
    var found = new ArrayList<Finding>();
    all.stream()
        .filter(option -> option.matches("-(javaagent|agentpath):(?!/|\\w:).*"))
        .forEach(
            option ->
                found.add(
                    Finding.warning(
                        DiagnosticId.AGENT_NOT_SHIPPED,
                        option + " is looked for in the folder where the app is started",
                        "Give an absolute path, or use Launcher-Agent-Class in the manifest.")));
    var arguments = new ArrayList<>(all);
    arguments.removeIf(option -> option.matches(NOT_FOR_THIS_MACHINE));
    if (!arguments.isEmpty()) {
      arguments.add("-version");
      complaint(local, arguments)
          .ifPresent(
              text -> {
                String cause = "this machine's JVM refuses --options: " + text;
                String fix = "Mend the flag. Commas stand between flags, as in -Xmx1g,-Xss4m.";
                found.add(
                    target.isHost()
                        ? Finding.error(DiagnosticId.BAD_OPTIONS, cause, fix)
                        : Finding.warning(DiagnosticId.BAD_OPTIONS, cause, fix));
              });
    }
    return found;
  }

  private static Optional<String> complaint(Jdk local, List<String> arguments) throws IOException {
    Path scratch = Files.createTempDirectory("jpkg-options");
    try {
      return local.complaintOf("java", arguments, scratch);
    } finally {
      PathUtils.deleteDirectory(scratch);
    }
  }

  private static Failure refusal(String cause, String fix) {
    return Failure.usage("--options: " + cause, fix);
  }
}
