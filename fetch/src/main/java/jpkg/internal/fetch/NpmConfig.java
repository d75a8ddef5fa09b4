package jpkg.internal.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** npm's settings: from its variables, else the project's {@code .npmrc}, else the user's. */
final class NpmConfig {
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w+)\\??}");

  private final FetchSettings settings;

  NpmConfig(FetchSettings settings) {
    this.settings = settings;
  }

  /** Absent if it is not set, or is turned off. */
  @Nullable String get(String key) {
    String value = variable(key);
    if (value == null) {
      value = read(settings.project().resolve(".npmrc"), key);
    }
    if (value == null) {
      String named = variable("userconfig");
      value = read(named != null ? Path.of(named) : settings.home().resolve(".npmrc"), key);
    }
    return value == null || value.matches("|false|null") ? null : value;
  }

  private @Nullable String variable(String key) {
    String name = "npm_config_" + key.replace('-', '_');
    return settings.variable(name, name.toUpperCase(Locale.ROOT));
  }

  private @Nullable String read(Path npmrc, String key) {
    String text;
    try {
      text = new String(Files.readAllBytes(npmrc), UTF_8);
    } catch (IOException absent) {
      return null;
    }
    String quotedOrBare = "(?:([\"'])(.*)\\1\\h*$|([^;#\\r\\n]*))";
    Matcher line =
        Pattern.compile("(?m)^[\\uFEFF\\h]*" + key + "\\h*=\\h*" + quotedOrBare).matcher(text);
    String value = null;
    while (line.find()) {
      value = Objects.requireNonNullElse(line.group(2), line.group(3)).strip();
    }
    return value == null ? null : expand(value.replace("\\\\", "\\"));
  }

  private String expand(String value) {
    return VARIABLE
        .matcher(value)
        .replaceAll(
            name ->
                Matcher.quoteReplacement(settings.environment().getOrDefault(name.group(1), "")));
  }
}
