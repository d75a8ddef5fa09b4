package jpkg.internal.pipeline;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import jpkg.internal.model.BuildRequest;
import jpkg.internal.model.Option;
import jpkg.internal.model.Reporter;

/** A kind of app, such as Node's. The pipeline knows no more of it than this and {@link App}. */
public interface AppKind {
  /** The name that messages use. */
  String title();

  /** The options that only other kinds take. */
  List<Option<?>> foreignOptions();

  boolean accepts(Path input);

  /** Finds the app and settles its settings and targets, so that usage errors come at once. */
  App<?, ?> open(BuildRequest request, Reporter reporter) throws IOException;
}
