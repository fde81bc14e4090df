package parlor.door.oidc;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import parlor.base.Limit;
import parlor.base.RateLimit;
import parlor.base.Refusal;
import parlor.base.Spelling;
import parlor.base.Time;

/** Tells the operator why sign-ins fail. Strangers cause such lines, and write parts of them. */
final class FailureLog {
  static final int LINES_PER_MINUTE = 10;
  private static final int MAX_LENGTH = 500;
  private static final Logger LOG = LoggerFactory.getLogger(FailureLog.class);

  private final String secret;
  private final RateLimit lines;

  FailureLog(String secret, Time time) {
    this.secret = secret;
    lines =
        new RateLimit(
            new RateLimit.Rate(Limit.REQUESTS, LINES_PER_MINUTE, LINES_PER_MINUTE, ""),
            () -> {},
            time);
  }

  void add(String address, String cause) {
    try {
      lines.take(address);
    } catch (Refusal tooMany) {
      return;
    }
    StringBuilder line = new StringBuilder();
    // A provider may repeat what it was sent.
    cause
        .replace(secret, "(the secret)")
        .codePoints()
        .limit(MAX_LENGTH)
        .map(c -> Spelling.isPrintable(c) ? c : ' ')
        .forEach(line::appendCodePoint);
    LOG.warn("An OpenID Connect sign-in failed: {}", line);
  }
}
