package parlor.account;

import parlor.base.Tokens;

/** The operator's token. Immutable. */
public final class AdminToken {

  private final String hash;

  public AdminToken(String token) {
    hash = Tokens.hash(token);
  }

  /** Hashes are compared, so the time that it takes tells nothing of the token. */
  public boolean is(String token) {
    return hash.equals(Tokens.hash(token));
  }
}
