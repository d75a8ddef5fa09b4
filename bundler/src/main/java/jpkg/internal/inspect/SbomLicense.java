package jpkg.internal.inspect;

import com.google.gson.JsonObject;
import java.util.Arrays;
import java.util.List;

/** A declared licence in CycloneDX's terms: an SPDX id, an SPDX expression, or free text. */
final class SbomLicense {
  /** The schema refuses an id that it doesn't know, so a rarer one goes in as a name. */
  private static final String COMMON_IDS =
      """
      0BSD AFL-2.1 AFL-3.0 AGPL-3.0 AGPL-3.0-only AGPL-3.0-or-later Apache-1.1 Apache-2.0
      Artistic-2.0 BlueOak-1.0.0 BSD-2-Clause BSD-3-Clause BSL-1.0 BUSL-1.1 CC-BY-3.0 CC-BY-4.0
      CC-BY-SA-4.0 CC0-1.0 CDDL-1.0 CDDL-1.1 Elastic-2.0 EPL-1.0 EPL-2.0 EUPL-1.2 GPL-2.0
      GPL-2.0-only GPL-2.0-or-later GPL-3.0 GPL-3.0-only GPL-3.0-or-later ISC LGPL-2.1
      LGPL-2.1-only LGPL-2.1-or-later LGPL-3.0 LGPL-3.0-only LGPL-3.0-or-later MIT MIT-0 MPL-1.1
      MPL-2.0 OFL-1.1 Python-2.0 Unlicense UPL-1.0 W3C WTFPL Zlib
      """;

  private SbomLicense() {}

  static List<String> commonIds() {
    return List.of(COMMON_IDS.strip().split("\\s+", -1));
  }

  static JsonObject of(String declared) {
    var ids = commonIds();
    var terms = declared.replaceAll("[()]| WITH [\\w.-]+", "").split(" (AND|OR) ", -1);
    var choice = new JsonObject();
    if (!ids.contains(declared) && Arrays.stream(terms).allMatch(ids::contains)) {
      choice.addProperty("expression", declared);
    } else {
      var license = new JsonObject();
      license.addProperty(ids.contains(declared) ? "id" : "name", declared);
      choice.add("license", license);
    }
    return choice;
  }
}
