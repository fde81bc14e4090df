package parlor.play;

/** Measures moves. For any thread. */
public interface MoveTimer {
  /** A move in this game has arrived. The result is run once it is durable, if it is played. */
  Runnable moveArrived(String game);
}
