package parlor.account;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import parlor.base.Spelling;

/**
 * One place at which an account is signed in, with a token that can be ended alone.
 *
 * @param number no other device of the account has had it. A seat token lasts as long as the device
 *     that fetched it
 * @param label what its owner knows it by, or nothing
 * @param lastUsed roughly
 * @param line whether it stands for a line session that began with a code. Nobody has its token
 */
@JsonInclude(JsonInclude.Include.NON_DEFAULT)
public record Device(
    int number, String tokenHash, String label, long signedInAt, long lastUsed, boolean line) {
  private static final int MAX_LABEL = 60;

  public Device {
    label = requireNonNullElse(label, "");
  }

  /** A label as a client gave it, cut to what a list can show. */
  static String cleanLabel(String typed) {
    return typed
        .strip()
        .codePoints()
        .filter(Spelling::isPrintable)
        .limit(MAX_LABEL)
        .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
        .toString();
  }

  Device usedOn(long date) {
    return new Device(number, tokenHash, label, signedInAt, date, line);
  }
}
