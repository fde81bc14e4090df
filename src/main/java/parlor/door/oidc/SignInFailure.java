package parlor.door.oidc;

import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import parlor.account.signin.ProviderSignIns;
import parlor.base.Refusal;

/** A sign-in that did not succeed: a fixed word for the page, and perhaps a cause for the log. */
final class SignInFailure extends RuntimeException {
  /** The page has a sentence for each, so no link can put its own words there. */
  enum Word {
    DENIED,
    EXPIRED,
    PROVIDER,
    NO_EMAIL,
    UNVERIFIED,
    NOT_ON_ROSTER,
    REVOKED,
    BUSY
  }

  private final Word word;

  SignInFailure(Word word) {
    this(word, null);
  }

  SignInFailure(Word word, @Nullable String forOperator) {
    super(forOperator, null, false, false);
    this.word = word;
  }

  static SignInFailure provider(String forOperator) {
    return new SignInFailure(Word.PROVIDER, forOperator);
  }

  /** The one behind a failed future. */
  static SignInFailure of(Throwable thrown) {
    Throwable cause = thrown instanceof CompletionException ? thrown.getCause() : thrown;
    if (cause instanceof SignInFailure failure) {
      return failure;
    }
    if (cause instanceof ProviderSignIns.NotAdmitted refused) {
      return new SignInFailure(
          switch (refused.obstacle()) {
            case NO_EMAIL -> Word.NO_EMAIL;
            case UNVERIFIED -> Word.UNVERIFIED;
            case NOT_ON_ROSTER -> Word.NOT_ON_ROSTER;
            case REVOKED -> Word.REVOKED;
          });
    }
    return new SignInFailure(Word.BUSY, Refusal.of(thrown).getMessage());
  }

  String word() {
    return word.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  Optional<String> forOperator() {
    return Optional.ofNullable(getMessage());
  }
}
