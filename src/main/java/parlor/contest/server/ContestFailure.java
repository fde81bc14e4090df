package parlor.contest.server;

/** Why a duel or a league has no result, in words for whoever started it. */
public final class ContestFailure extends RuntimeException {
  public ContestFailure(String message) {
    super(message);
  }

  public ContestFailure(String message, Throwable cause) {
    super(message, cause);
  }
}
