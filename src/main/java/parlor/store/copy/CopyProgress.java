package parlor.store.copy;

/** Follows a copy, on the copy's thread. */
public interface CopyProgress {
  /** A stage begins, and the one before it has ended. */
  void begin(String stage, long rows);

  /** One more row of the stage is done. */
  void step();

  /** Once it holds, the copy is given up and leaves nothing. */
  boolean isStopping();
}
