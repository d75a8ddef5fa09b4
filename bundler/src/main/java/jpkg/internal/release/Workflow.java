package jpkg.internal.release;

import com.google.gson.JsonPrimitive;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import jpkg.internal.diagnostics.DiagnosticId;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.model.Repositories;
import jpkg.internal.model.node.Installer;
import jpkg.internal.model.node.Installer.Manager;
import jpkg.internal.resolve.PackageJson;
import jpkg.internal.vfs.SlashPaths;

/**
 * The GitHub Actions workflow that takes a project from a tag to its users.
 *
 * @param top the repository's
 */
public record Workflow(
    Path top, Path project, Installer installer, int nodeMajor, boolean isServer) {
  public static final String PATH = ".github/workflows/release.yml";

  public String text() {
    String setVersion =
        step(
            "Set the version",
            """
            cd "./$APP_FOLDER"
            manifest=$(jq --arg version "${GITHUB_REF_NAME#v}" '.version = $version' package.json)
            printf '%s\\n' "$manifest" > package.json""");
    String install = step("Install", inInstallFolder(installLine()));
    // A workspace's lock file holds its members' versions too.
    boolean isMember = !project.equals(installer.folder());
    String prepare =
        setUpManager()
            + (isMember ? install + setVersion : setVersion + install)
            + step("Build the app", inInstallFolder(buildLine()));
    return Texts.template(
        "workflow.yml.txt",
        Map.of(
            "APP_FOLDER", folder(project),
            "INSTALL_FOLDER", folder(installer.folder()),
            "TRY_ARGUMENTS", isServer ? "''" : "--version",
            "NODE", "'" + nodeMajor + "'",
            "PREPARE", prepare.indent(6).stripTrailing()));
  }

  /** The line by which a workflow shows that it is this project's. */
  public String folderLine() {
    return "APP_FOLDER: " + folder(project);
  }

  private String setUpManager() {
    return switch (installer.manager()) {
      case NPM, YARN -> "";
      case BERRY -> step("Get Yarn", "npm install --global --force corepack");
      case BUN -> "- uses: oven-sh/setup-bun@v2\n";
      case PNPM ->
          "- uses: pnpm/action-setup@v4\n  with:\n    "
              + (installer.isPinned()
                  ? "package_json_file: ${{ env.INSTALL_FOLDER }}/package.json\n"
                  : "version: 10\n");
    };
  }

  private String installLine() {
    if (!installer.isLocked()) {
      return program() + " install";
    }
    return switch (installer.manager()) {
      case NPM -> "npm ci";
      case BERRY -> "yarn install --immutable";
      case PNPM, YARN, BUN -> program() + " install --frozen-lockfile";
    };
  }

  /** The root's own script knows best in which order its members are built. */
  private String buildLine() {
    if (PackageJson.readIfSound(installer.folder()).table("scripts").containsKey("build")) {
      return program() + " run build";
    } else if (!Repositories.isWorkspace(installer.folder())) {
      return (installer.manager() == Manager.PNPM ? "pnpm" : "npm") + " run --if-present build";
    }
    return switch (installer.manager()) {
      case NPM, YARN -> "npm run --workspaces --if-present build";
      case PNPM -> "pnpm --recursive run --if-present build";
      case BERRY -> "yarn workspaces foreach --all --topological run build";
      case BUN -> "bun run --filter '*' --if-present build";
    };
  }

  private String program() {
    return installer.manager() == Manager.BERRY
        ? "yarn"
        : installer.manager().name().toLowerCase(Locale.ROOT);
  }

  private static String inInstallFolder(String line) {
    return "cd \"./$INSTALL_FOLDER\"\n" + line;
  }

  private static String step(String name, String script) {
    return "- name: " + name + "\n  run: |\n" + script.indent(4);
  }

  /** YAML reads JSON's strings. GitHub would still evaluate an expression in one. */
  private String folder(Path inner) {
    String path = SlashPaths.relative(top, inner);
    if (path.contains("${{")) {
      throw new Failure(
          DiagnosticId.BAD_NAME,
          "a workflow can't name the folder " + path,
          "Rename it, so that it has no ${{.");
    }
    return new JsonPrimitive(path.isEmpty() ? "." : path).toString();
  }
}
