package jpkg.internal.config.node;

import com.google.gson.JsonPrimitive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import jpkg.internal.diagnostics.Failure;
import jpkg.internal.resolve.PackageJson;
import jpkg.internal.resolve.Resolver;
import org.jspecify.annotations.Nullable;

/** Recognises an input that a package manager has put into some app's node_modules. */
final class Installation {
  private Installation() {}

  /** The installed package that holds a real path, if one does. */
  static @Nullable Path packageOf(Path real) {
    for (Path above = real; above != null; above = above.getParent()) {
      if (isPackagePlace(above) && Files.isRegularFile(above.resolve(PackageJson.FILE_NAME))) {
        return isCheckout(above) ? null : above;
      }
    }
    return null;
  }

  /**
   * The app around an installed package. The input as it was typed tells best: pnpm links each
   * member of a workspace to one store at the top.
   */
  static @Nullable Path hostOf(Path folder, Path input) {
    if (!folder.equals(packageOf(folder))) {
      return null;
    }
    Path typed = aboveModules(input.toAbsolutePath());
    try {
      return typed != null ? typed.toRealPath() : aboveModules(folder);
    } catch (IOException e) {
      throw new Failure(PackageJson.unreadable(input.toString()));
    }
  }

  private static @Nullable Path aboveModules(Path path) {
    Path host = null;
    for (Path above = path; above != null; above = above.getParent()) {
      host = above.endsWith(Resolver.NODE_MODULES) ? above.getParent() : host;
    }
    return host;
  }

  private static boolean isPackagePlace(Path folder) {
    Path parent = folder.getParent();
    boolean scoped = parent != null && String.valueOf(parent.getFileName()).startsWith("@");
    Path modules = parent != null && scoped ? parent.getParent() : parent;
    return modules != null && modules.endsWith(Resolver.NODE_MODULES);
  }

  /** Some people develop in a folder called node_modules, and their secrets must stay out. */
  private static boolean isCheckout(Path folder) {
    return Files.exists(folder.resolve(".git"))
        || new JsonPrimitive(true).equals(PackageJson.readIfSound(folder).json().get("private"));
  }
}
