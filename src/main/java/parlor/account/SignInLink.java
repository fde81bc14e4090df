package parlor.account;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * A code that signs one more device in, once.
 *
 * @param device the number of the one that made it, and with which it ends
 * @param nonce from which the operator's token gives the code again, if the operator made it
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record SignInLink(
    String codeHash, long expiresAt, @Nullable Integer device, @Nullable String nonce) {
  /** 80 bits, so a guess needs no throttle. */
  public static final int CODE_LENGTH = 16;
}
