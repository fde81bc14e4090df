package parlor.door.line.wire;

import java.util.Optional;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import parlor.base.Code;
import parlor.base.Limit;
import parlor.base.Refusal;

/** A refusal in the line protocol's own terms. It has no stack trace. */
public final class LineError extends RuntimeException {
  private final ErrorCode code;
  private final String reason;
  private final @Nullable String example;
  private @Nullable Limit limit;
  private @Nullable String words;

  public LineError(ErrorCode code, String reason) {
    this(code, reason, null);
  }

  /** {@code example} is a right line to send instead. */
  public LineError(ErrorCode code, String reason, @Nullable String example) {
    super(reason, null, false, false);
    this.code = code;
    this.reason = reason;
    this.example = example;
  }

  /** What a command failed with. A malformed request is shown the command's example. */
  public static LineError of(Throwable failure, String example) {
    Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
    if (cause instanceof LineError own) {
      return own;
    }
    Refusal refusal = Refusal.of(failure);
    LineError error =
        new LineError(
            ErrorCode.of(refusal.code()),
            refusal.getMessage(),
            refusal.code() == Code.BAD_REQUEST ? example : null);
    error.limit = refusal.limit().orElse(null);
    return error;
  }

  /** Gives it other sentences for plain words, where its reason speaks of requests. */
  public LineError inWords(String sentences) {
    words = sentences;
    return this;
  }

  public String words() {
    return words == null ? reason : words;
  }

  public Optional<Limit> limit() {
    return Optional.ofNullable(limit);
  }

  public ErrorCode code() {
    return code;
  }

  public String reason() {
    return reason;
  }

  public Optional<String> example() {
    return Optional.ofNullable(example);
  }

  @Override
  public String getMessage() {
    return example == null ? reason : reason + " Example: " + example;
  }
}
