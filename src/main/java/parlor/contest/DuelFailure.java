package parlor.contest;

/** Why a duel has no result, in words for whoever started it. */
public final class DuelFailure extends RuntimeException {
  DuelFailure(String message) {
    super(message);
  }

  DuelFailure(String message, Throwable cause) {
    super(message, cause);
  }
}
