package parlor.game.search;

import parlor.game.Input;

/**
 * How much better than usual playouts have ended for a seat that played a move, in whichever
 * position. A program allows few playouts, so all searches of its game share what they learn: that
 * corners are good, say. Moves are hashed into a table of fixed size. Thread-safe.
 */
public final class MoveValues {
  private static final int SLOT_BITS = 13;

  /** A value starts as if it had been 0 so often. */
  private static final int DOUBT = 30;

  /** Older playouts fade, so that no one match decides a value for good. */
  private static final int WINDOW = 3_000;

  private final float[] values = new float[1 << SLOT_BITS];
  private final short[] counts = new short[1 << SLOT_BITS];

  static int slotOf(Input.Act act) {
    int hash = 31 * act.action().toString().hashCode() + act.seat();
    return (hash * 0x9E3779B9) >>> (Integer.SIZE - SLOT_BITS);
  }

  synchronized double of(int slot) {
    return values[slot];
  }

  synchronized void add(int slot, double advantage) {
    counts[slot] = (short) Math.min(WINDOW, counts[slot] + 1);
    values[slot] += (float) ((advantage - values[slot]) / (counts[slot] + DOUBT));
  }
}
