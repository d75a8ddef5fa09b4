package jpkg.internal.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.util.List;
import jpkg.internal.model.Reason.Rule;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProvenanceTest {
  private static final String VERSION_ONE =
      """
      {"version":1,"jpkg":"0.1.0","kind":"node","target":"t","mount":"snapshot/app","entry":"a.js",\
      "runtime":["","generic","node","24.18.1","MIT",false],\
      "components":[["","npm","app",null,null,true]],\
      "files":[[0,"a.js",0],[0,"lib/😀",1],[4,"😁",1]],\
      "origins":[["ENTRY",null,0,"",""],["GRAPH","a.js",3,"./lib",null]]}\
      """;

  @Test
  void versionOneStaysAsExecutablesHoldIt() throws IOException {
    var named = new Reason(Rule.GRAPH, "a.js", 3, "./lib");
    var provenance =
        new Provenance(
            "0.1.0",
            "node",
            "t",
            "snapshot/app",
            "a.js",
            new Component("", "generic", "node", "24.18.1", "MIT", false),
            List.of(new Component("", "npm", "app", null, null, true)),
            List.of(
                new Provenance.File("a.js", new Reason(Rule.ENTRY, null, 0, ""), ""),
                new Provenance.File("lib/😀", named, null),
                new Provenance.File("lib/😁", named, null)));

    assertThat(ProvenanceWriter.write(provenance)).asString(UTF_8).isEqualTo(VERSION_ONE);
    assertThat(ProvenanceReader.read(VERSION_ONE.getBytes(UTF_8))).isEqualTo(provenance);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {":1,|:2,", "[4,|[40,", "GRAPH|OTHER", "\"entry\"|\"x\"", "]]}|", ",1]]|,{}]]"})
  void refusesWhatItCannotRead(String from, String to) {
    byte[] json = VERSION_ONE.replace(from, to == null ? "" : to).getBytes(UTF_8);
    assertThatIOException().isThrownBy(() -> ProvenanceReader.read(json));
  }
}
