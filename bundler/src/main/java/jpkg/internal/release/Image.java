package jpkg.internal.release;

import com.google.gson.JsonObject;
import java.util.List;

/** A container image for one platform, with its lowest layer first. */
record Image(JsonObject config, List<Layer> layers) {}
