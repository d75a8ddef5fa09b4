package jpkg.internal.fetch;

/**
 * How a target would get its runtime.
 *
 * @param where the binary if it exists, and else its source
 */
public record RuntimePlan(Target target, Action action, String where) {
  /** What resolving the target would do. */
  public enum Action {
    EXISTS,
    FETCH,
    BUILD
  }
}
