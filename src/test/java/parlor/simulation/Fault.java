package parlor.simulation;

/** A bug that is planted to show that the simulation finds it. */
enum Fault {
  NONE,
  ACKNOWLEDGE_BEFORE_COMMIT,
  DROP_A_FRAME,
  LEAK_A_FLEET,
  ACKNOWLEDGE_RESULTS_BEFORE_COMMIT,
  SHOW_A_RATING_BEFORE_COMMIT,
  COMMIT_THE_MARK_FIRST,
  COMMIT_THE_MARK_LAST,
  SKIP_A_RESULT,
  SWAP_A_WINNER,
  DROP_A_NOTICE
}
