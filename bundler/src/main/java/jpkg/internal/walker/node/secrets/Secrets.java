package jpkg.internal.walker.node.secrets;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import jpkg.internal.resolve.DiskEntry;
import jpkg.internal.walker.node.common.FileKinds;

/** Recognises the files that hold credentials. */
public final class Secrets {
  /** What backups and editors add to a name. */
  private static final Pattern COPY_MARK =
      Pattern.compile(
          "^(\\.?#|copy of |\\.(?=.*\\.sw[op]$)(?=\\.|id_))|([#~]|\\.(ba?k\\w*|backup.*|old|orig|save|copy|new|tmp|sw[op])|[-_](bak|backup|old)|[._]~?[\\d-]+|[ -]+copy( \\d+)?| \\(\\d+\\))$");

  private static final String STAGE =
      "(prod(uction)?|dev(elopment)?|stag(e|ing)|test|local|qa|uat|preview|live|demo|ci)";
  private static final Pattern ENV_FILE =
      Pattern.compile(
          "\\.env.*|\\.dev\\.vars.*|.*\\.env(\\.(txt|" + STAGE + "))*|env([-_.]" + STAGE + ")+");

  /** A local copy of a template has the real values. */
  private static final Pattern TEMPLATE =
      Pattern.compile(
          "(.*[._-])?(example|sample|template|tpl|dist|defaults?|schema)([._-](?!.*local).*)?");

  private static final Pattern CREDENTIALS_FILE =
      Pattern.compile(
          "\\.(npmrc|netrc|git-credentials|pgpass|pypirc|s3cfg|vault-token)|_netrc|id_(rsa|dsa|ecdsa|ed25519)|.+\\.(p12|pfx|ppk|jks|tfstate)");

  private Secrets() {}

  public static boolean includes(DiskEntry entry) {
    String folder = entry.folder().name();
    return byName(entry.name())
        || (folder.startsWith(".")
            && List.of(".aws/credentials", ".kube/config", ".docker/config.json")
                .contains(folder + "/" + originalOf(entry.name())))
        || (entry.isFile() && SecretContents.areIn(entry));
  }

  public static boolean byName(String fileName) {
    String name = originalOf(fileName);
    return isEnvFile(name) || CREDENTIALS_FILE.matcher(name).matches();
  }

  /** Whether it is a file of variables, and no template of one. */
  public static boolean isEnvFile(String fileName) {
    String name = fileName.toLowerCase(Locale.ROOT);
    return (name.contains("env") || name.startsWith(".dev.vars"))
        && ENV_FILE.matcher(name).matches()
        && !TEMPLATE.matcher(name).matches();
  }

  /** The name, in lower case, of the file that this one is or is a copy of. */
  private static String originalOf(String fileName) {
    String name = fileName.toLowerCase(Locale.ROOT);
    String shorter = FileKinds.isScript(name) ? name : COPY_MARK.matcher(name).replaceFirst("");
    return shorter.equals(name) ? name : originalOf(shorter);
  }
}
