package jpkg.samples.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;

/** How a command ended. */
public record Result(List<String> command, int exit, String out, String err) {
  /** Fails the test, with all that the command printed, unless it exited with 0. */
  public Result succeeded() {
    assertThat(exit).as("%s", this).isZero();
    return this;
  }

  @Override
  public String toString() {
    return "%s%nexited with %d%n-- stdout --%n%s%n-- stderr --%n%s"
        .formatted(String.join(" ", command), exit, out, err);
  }
}
