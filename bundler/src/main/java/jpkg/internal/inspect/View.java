package jpkg.internal.inspect;

import com.google.gson.JsonObject;
import java.util.List;
import jpkg.internal.diagnostics.Finding;

/** One answer about an executable, for people and for programs. */
public interface View {
  List<String> lines();

  /** Adds this view's own fields. */
  void addTo(JsonObject json);

  /** What makes the answer less than complete. */
  default List<Finding> warnings() {
    return List.of();
  }
}
