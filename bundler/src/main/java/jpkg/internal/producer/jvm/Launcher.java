package jpkg.internal.producer.jvm;

import jpkg.internal.model.Assembly;
import jpkg.internal.model.jvm.Launch;

/** One platform's way to put an app on disk and start it. */
public interface Launcher {
  Assembly.Producer producer(Launch launch);
}
