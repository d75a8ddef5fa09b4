package jpkg.internal.walker.node.review;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InterpreterLineTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "#!/usr/bin/env node\r\n-1",
        "#!/usr/bin/env -S node --no-warnings --enable-source-maps\r\n",
        "#!/usr/bin/node --expose_gc",
        "#!/home/ruby/bin/node\nf()",
        "#!/bin/sh\n':' //; exec node \"$0\"",
        "#!/bin/sh\n// 2>/dev/null; exec node \"$0\""
      })
  void acceptsWhatRunsTheSamePackaged(String head) {
    assertThat(InterpreterLine.review(head.getBytes(UTF_8), List.of("--expose-gc"))).isEmpty();
  }

  @Test
  void givesTheOptionsThatAreMissing() {
    assertThat(
            InterpreterLine.review(
                "#!/usr/bin/env -S node --expose-gc -r x\r\n".getBytes(UTF_8), List.of()))
        .map(found -> found.id() + ": " + found.fix())
        .containsExactly("interpreter-flags: Bake them in with --options=--expose-gc,--require=x.");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"#!/usr/bin/env bash\nexec node lib/*.js", "#! /home/node/bin/python3.11 -u\r\n"})
  void refusesAnotherLanguage(String head) {
    assertThat(InterpreterLine.review(head.getBytes(UTF_8), List.of()))
        .extracting(found -> found.id().toString())
        .containsExactly("foreign-entry");
  }
}
