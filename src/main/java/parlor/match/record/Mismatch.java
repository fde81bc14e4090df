package parlor.match.record;

/** The first place at which a record is not what it must be. */
public final class Mismatch extends Exception {
  Mismatch(String message) {
    super(message, null, false, false);
  }

  static Mismatch atEvent(int seq, String how) {
    return new Mismatch("event " + seq + " differs: " + how);
  }
}
