package parlor.simulation;

/** Whoever uses the server in a run. */
interface Client {
  void step();

  /** What it had asked of the old process is never answered. */
  void serverCrashed();

  /** Called when nothing is under way. */
  default void checkPictures() {}
}
