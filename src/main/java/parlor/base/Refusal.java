package parlor.base;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A request that did nothing, with a message for whoever sent it. It has no stack trace. */
public final class Refusal extends RuntimeException {
  private static final Logger LOG = LoggerFactory.getLogger(Refusal.class);

  static final Duration SOON = Duration.ofSeconds(1);

  private final Code code;
  private final @Nullable Limit limit;
  private final String message;
  private final Duration retryAfter;
  private final boolean ofAddress;

  public Refusal(Code code, String message) {
    this(code, message, SOON, null, false);
  }

  Refusal(
      Code code, String message, Duration retryAfter, @Nullable Limit limit, boolean ofAddress) {
    super(message, null, false, false);
    this.code = code;
    this.message = message;
    this.retryAfter = retryAfter;
    this.limit = limit;
    this.ofAddress = ofAddress;
  }

  /** For a protocol in which the code is the whole answer. */
  public static Refusal bare(Code code) {
    return new Refusal(code, "");
  }

  /** The refusal behind a failed future. Any other failure is a bug: it is logged, not shown. */
  public static Refusal of(Throwable failure) {
    Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
    if (cause instanceof Refusal refusal) {
      return refusal;
    }
    LOG.error("A request failed", failure);
    return new Refusal(
        Code.UNAVAILABLE, "The server failed on this request; its log has the cause.");
  }

  public Code code() {
    return code;
  }

  @Override
  public String getMessage() {
    return message;
  }

  /** The limit behind it, if there is one. */
  public Optional<Limit> limit() {
    return Optional.ofNullable(limit);
  }

  /** Zero if it is not time that lifts the limit. */
  public Duration retryAfter() {
    return retryAfter;
  }

  /** Whether an address has no room for a match, while the server may have. */
  public boolean isOfAddress() {
    return ofAddress;
  }
}
