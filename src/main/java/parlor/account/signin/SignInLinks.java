package parlor.account.signin;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import parlor.account.Account;
import parlor.account.AccountStore;
import parlor.account.Accounts;
import parlor.account.Device;
import parlor.account.OperatorTokens;
import parlor.account.SignInLink;
import parlor.account.SignedIn;
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.base.Time;
import parlor.base.Tokens;
import parlor.base.TypedCodes;

/** One-time codes, each of which signs one more device in. For any thread. */
public record SignInLinks(AccountStore store, OperatorTokens operator, Time time) {
  /** Its maker has the other device at hand. */
  static final Duration OWN_LIFE = Duration.ofMinutes(15);

  /** It goes by mail or on paper, before a term begins. */
  static final Duration OPERATORS_LIFE = Duration.ofDays(30);

  /** A code as its holder is told it. */
  public record Made(String code, long expiresAt) {
    /** A fragment reaches no server's log, and no mail scanner's request uses it up. */
    public String url(String baseUrl) {
      return baseUrl + "/sign-in#code=" + code;
    }
  }

  /** One that ends with the device that makes it. */
  public CompletableFuture<Made> makeOwn(SignedIn user) {
    Made made = shortLived();
    SignInLink link =
        new SignInLink(
            TypedCodes.hash(made.code()), made.expiresAt(), user.device().number(), null);
    return user.change(store, secrets -> secrets.withLink(link, time.date()))
        .thenApply(durable -> made);
  }

  /** One for a person whom a provider has just vouched for. */
  CompletableFuture<Made> makeAfterProvider(String accountId) {
    Made made = shortLived();
    SignInLink link = new SignInLink(TypedCodes.hash(made.code()), made.expiresAt(), null, null);
    return store
        .update(
            accountId,
            account -> {
              if (account.isRevoked()) {
                throw new Refusal(
                    Code.FORBIDDEN,
                    "Whoever runs this server has stopped your account. Ask them for a sign-in link.");
              }
              return account.with(account.secrets().withLink(link, time.date()));
            })
        .thenApply(durable -> made);
  }

  private Made shortLived() {
    return new Made(TypedCodes.random(SignInLink.CODE_LENGTH), time.date() + OWN_LIFE.toMillis());
  }

  /** The operator's, for anyone. It gives a revoked account back when it is used. */
  public CompletableFuture<Made> makeFor(String accountId) {
    return store
        .update(accountId, this::withOperatorsLink)
        .thenApply(account -> operatorsLink(account).orElseThrow());
  }

  /** The account with a new link of the operator's, which is not stored yet. */
  public Account withOperatorsLink(Account account) {
    if (account.bot() != null) {
      throw new Refusal(
          Code.BAD_REQUEST, "A bot has a token and no links. \"reissue\" gives it a new one.");
    }
    String nonce = Tokens.random();
    long now = time.date();
    return account.with(
        account
            .secrets()
            .withLink(
                new SignInLink(
                    TypedCodes.hash(operator.codeFor(nonce)),
                    now + OPERATORS_LIFE.toMillis(),
                    null,
                    nonce),
                now));
  }

  /** The operator's link again, while it works and the operator's token is the same. */
  public Optional<Made> operatorsLink(Account account) {
    return account.secrets().links().stream()
        .flatMap(link -> Stream.ofNullable(link.nonce()))
        .map(operator::codeFor)
        .flatMap(
            code ->
                account
                    .secrets()
                    .link(TypedCodes.hash(code), time.date())
                    .map(link -> new Made(code, link.expiresAt()))
                    .stream())
        .findFirst();
  }

  /** Whom a code would sign in. It uses nothing up. */
  public Account holderOf(String code) {
    String hash = TypedCodes.hash(code);
    return store
        .byLink(hash)
        .filter(account -> account.secrets().link(hash, time.date()).isPresent())
        .orElseThrow(SignInLinks::spent);
  }

  /** Uses a code up and adds the device, in one commit. */
  public CompletableFuture<Accounts.Issued> use(String code, String label, boolean line) {
    String hash = TypedCodes.hash(code);
    String token = Tokens.random();
    return store
        .update(
            holderOf(code).id(),
            account -> {
              SignInLink link =
                  account.secrets().link(hash, time.date()).orElseThrow(SignInLinks::spent);
              return account
                  .with(account.secrets().withoutLinks(link::equals))
                  .signedIn(token, label, line, time.date());
            })
        .thenApply(account -> new Accounts.Issued(account, token));
  }

  private static Refusal spent() {
    return new Refusal(
        Code.UNAUTHORIZED,
        "That code is mistyped, used or expired. A device that is signed in can make another, and so can whoever runs the server.");
  }

  /** Ends the device that a code made for a line session. Any other outlives its session. */
  public void endLineDevice(Account account, String tokenHash) {
    if (account.secrets().device(tokenHash).filter(Device::line).isPresent()) {
      store.update(
          account.id(),
          now ->
              now.with(
                  now.secrets().withoutDevices(device -> device.tokenHash().equals(tokenHash))));
    }
  }
}
