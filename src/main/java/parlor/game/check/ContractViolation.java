package parlor.game.check;

import java.util.concurrent.CompletionException;

/** A way in which a game broke its contract. It has no stack trace: the fault is the game's. */
public final class ContractViolation extends RuntimeException {
  /** The kinds of fault, each with the words that report it. */
  public enum Kind {
    OPTION_REFUSED("A listed option is refused"),
    REFUSAL_CHANGES_STATE("A refusal changes the state"),
    ANSWER_DIFFERS("The same request gets different answers"),
    BOARD_DIFFERS("Equal views get different boards"),
    ENDLESS("A match does not end"),
    MALFORMED("The output is malformed"),
    FAILURE("The game fails");

    private final String headline;

    Kind(String headline) {
      this.headline = headline;
    }

    public String headline() {
      return headline;
    }
  }

  private final Kind kind;
  private final String detail;

  public ContractViolation(Kind kind, String detail) {
    super(detail, null, false, false);
    this.kind = kind;
    this.detail = detail;
  }

  public static ContractViolation malformed(String detail) {
    return new ContractViolation(Kind.MALFORMED, detail);
  }

  /** The violation behind a failure; any other exception is the game's own. */
  public static ContractViolation of(Throwable failure) {
    Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
    return cause instanceof ContractViolation violation
        ? violation
        : new ContractViolation(Kind.FAILURE, "it threw " + cause);
  }

  public Kind kind() {
    return kind;
  }

  @Override
  public String getMessage() {
    return detail;
  }
}
