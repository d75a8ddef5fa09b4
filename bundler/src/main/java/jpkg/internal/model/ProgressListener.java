package jpkg.internal.model;

/** Hears of the slow steps of a build, such as downloads. Several threads may call it at once. */
@FunctionalInterface
public interface ProgressListener {
  /**
   * A step has begun or moved on. It has ended when {@code done} equals {@code total}.
   *
   * @param step what is being done, in words; the same for each call about that step
   * @param done the bytes so far
   * @param total the bytes in all, or -1 while that is unknown
   */
  void onProgress(String step, long done, long total);

  /** Tells of something that stays on the screen when its step has ended. */
  default void onNews(String line) {}
}
