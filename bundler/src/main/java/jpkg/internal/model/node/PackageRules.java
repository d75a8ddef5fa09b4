package jpkg.internal.model.node;

import com.google.gson.JsonElement;
import java.util.List;
import java.util.Map;
import jpkg.internal.glob.GlobList;
import org.jspecify.annotations.Nullable;

/**
 * What pkg's configuration says of one package's files. Paths are from that package's folder.
 *
 * @param file the file that says so, for messages
 * @param log the function to call when the package is first met
 */
public record PackageRules(
    String file,
    GlobList scripts,
    GlobList assets,
    Map<String, List<Patch>> patches,
    List<DeployFile> deployFiles,
    @Nullable JsonElement log) {

  /** A file that the user must put beside the executable. */
  public record DeployFile(String from, String to) {}
}
