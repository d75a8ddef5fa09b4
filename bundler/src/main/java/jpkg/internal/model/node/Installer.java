package jpkg.internal.model.node;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import jpkg.internal.model.Repositories;
import jpkg.internal.resolve.PackageJson;

/**
 * How a fresh checkout of a project gets its packages.
 *
 * @param folder where they are installed: the project, or the root of its workspace
 * @param isPinned whether package.json names the package manager's version
 */
public record Installer(Manager manager, Path folder, boolean isLocked, boolean isPinned) {
  public enum Manager {
    NPM("package-lock.json", "npm-shrinkwrap.json"),
    PNPM("pnpm-lock.yaml", "pnpm-workspace.yaml"),
    /** Yarn 2 and later. */
    BERRY(".yarnrc.yml"),
    YARN("yarn.lock"),
    BUN("bun.lock", "bun.lockb");

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> signs;

    Manager(String... signs) {
      this.signs = List.of(signs);
    }
  }

  /** {@code top} is that of the repository. */
  public static Installer of(Path project, Path top) {
    Path folder =
        Stream.iterate(project, above -> above != null && above.startsWith(top), Path::getParent)
            .filter(above -> Repositories.isWorkspace(above) || hasLockFile(above))
            .findFirst()
            .filter(Repositories::isWorkspace)
            .orElse(project);
    String pinned = Objects.toString(PackageJson.readIfSound(folder).text("packageManager"), "");
    Manager manager =
        Stream.concat(
                Stream.of(Manager.values())
                    .filter(
                        each ->
                            pinned
                                .replaceFirst("^yarn@(?!1\\.)", "berry@")
                                .toUpperCase(Locale.ROOT)
                                .startsWith(each + "@")),
                Stream.of(Manager.values())
                    .filter(
                        each ->
                            each.signs.stream()
                                .anyMatch(sign -> Files.exists(folder.resolve(sign)))))
            .findFirst()
            .orElse(Manager.NPM);
    return new Installer(manager, folder, hasLockFile(folder), !pinned.isEmpty());
  }

  private static boolean hasLockFile(Path folder) {
    return Stream.of(Manager.values())
        .flatMap(each -> each.signs.stream())
        .anyMatch(
            sign -> sign.matches(".*(lock|shrinkwrap).*") && Files.exists(folder.resolve(sign)));
  }
}
