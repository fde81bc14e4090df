package parlor.door.oidc;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import parlor.account.signin.ProviderSignIns;
import parlor.base.AddressQuota;
import parlor.base.Limit;
import parlor.base.RateLimit;
import parlor.base.Refusal;
import parlor.base.Time;
import parlor.base.concurrent.BoundedPool;
import parlor.door.Door;
import parlor.door.oidc.SignInAttempts.Attempt;
import parlor.door.oidc.SignInFailure.Word;
import parlor.net.http.Reply;
import parlor.net.http.Request;
import parlor.net.http.Routes;
import parlor.net.http.Site;

/** Sends a browser to an OpenID provider, and back to the page with a one-time code. */
public final class OidcDoor implements Door {
  public static final String START = "/api/sign-in/oidc";
  public static final String CALLBACK = START + "/callback";

  private static final Logger LOG = LoggerFactory.getLogger(OidcDoor.class);
  private static final int THREADS = 4;

  /** One address has half, which is enough for a lecture hall behind one router. */
  private static final int MAX_WAITING = 1_024;

  /** A provider that hangs must not leave a queue that takes an hour to clear. */
  private static final Duration MAX_WAIT = Duration.ofSeconds(30);

  /**
   * The keys under {@code oidc}.
   *
   * @param issuer without a slash at its end
   */
  public record Settings(URI issuer, String clientId, String clientSecret) {
    /** Whether nobody on the network can read or change what goes to this address. */
    public static boolean isSecure(URI url) {
      return url.getHost() != null
          && ("https".equals(url.getScheme())
              || ("http".equals(url.getScheme()) && Site.isLoopback(url.getHost())));
    }

    @Override
    public String toString() {
      return clientId + " at " + issuer;
    }
  }

  private final ProviderSignIns signIns;
  private final RateLimit creations;
  private final Time time;
  private final BoundedPool pool = new BoundedPool("oidc", THREADS);
  private final AddressQuota waiting =
      new AddressQuota(Limit.WAITING_WORK, MAX_WAITING, "sign-ins that wait for the provider");
  private final ProviderDiscovery discovery;
  private final SignInAttempts attempts;
  private final FailureLog failures;

  public OidcDoor(Settings settings, ProviderSignIns signIns, RateLimit creations, Time time) {
    this.signIns = signIns;
    this.creations = creations;
    this.time = time;
    discovery = new ProviderDiscovery(settings, pool, time);
    attempts = new SignInAttempts(time);
    failures = new FailureLog(settings.clientSecret(), time);
  }

  public OidcDoor addTo(Routes.Group routes) {
    routes.get(START, this::start).get(CALLBACK, this::callback);
    return this;
  }

  /** Once the server listens. */
  public static void logRedirectUri(Site site) {
    LOG.info(
        "Register this redirect URI at the OpenID provider: {}{}",
        site.baseUrl(null) + CALLBACK,
        site.hasPublicUrl()
            ? ""
            : " (and the same for any other host that browsers use, or set http.public-url)");
  }

  private CompletableFuture<Reply.Whole> start(Request request) {
    boolean switchAccount = request.queryFlag("switch");
    // The cookie must come from the host that the callback goes to. A proxy may hide that the
    // browser is there already, so it is sent there only once.
    if (!isAtCallbacksHost(request) && request.query("moved").isEmpty()) {
      return completedFuture(
          Reply.redirect(
              request.browserUrl()
                  + START
                  + "?moved=true"
                  + (switchAccount ? "&switch=true" : "")));
    }
    return withProvider(
            request,
            provider -> {
              Attempt attempt = attempts.begin(request);
              return Reply.redirect(
                      provider.authorizationUrl(attempt, switchAccount).toASCIIString())
                  .with("Set-Cookie", attempts.setCookie(attempt));
            })
        .exceptionally(thrown -> failed(request, thrown));
  }

  private static boolean isAtCallbacksHost(Request request) {
    String authority = request.browserUrl().split("/", -1)[2];
    return request.header("Host").filter(authority::equalsIgnoreCase).isPresent();
  }

  private CompletableFuture<Reply.Whole> callback(Request request) {
    Attempt attempt = attempts.find(request).orElse(null);
    if (attempt == null) {
      return completedFuture(failed(request, new SignInFailure(Word.EXPIRED)));
    }
    return withProvider(request, provider -> identify(provider, attempt, request))
        .thenCompose(identity -> signIns.admit(identity, request.address(), creations))
        .thenApply(code -> Reply.redirect(code.url(request.browserUrl())))
        .exceptionally(thrown -> failed(request, thrown))
        .thenApply(reply -> reply.with("Set-Cookie", SignInAttempts.clearCookie(attempt)));
  }

  private ProviderSignIns.Identity identify(
      OpenIdProvider provider, Attempt attempt, Request callback) {
    // An error signs nobody in, so it is reported whoever sent it.
    Optional<String> error = callback.query("error");
    if (error.isPresent()) {
      throw error.get().equals("access_denied")
          ? new SignInFailure(Word.DENIED)
          : SignInFailure.provider(
              "the provider answered "
                  + error.get()
                  + " "
                  + callback.query("error_description").orElse(""));
    }
    provider.checkIssuer(callback.query("iss"));
    String code =
        callback
            .query("code")
            .filter(text -> !text.isBlank())
            .orElseThrow(() -> SignInFailure.provider("the callback has no code"));
    ProviderSignIns.Identity identity = provider.identify(attempt, code);
    if (!attempts.finish(attempt)) {
      throw new SignInFailure(Word.EXPIRED);
    }
    return identity;
  }

  /** Runs work on the pool, once the provider has been discovered. */
  private <T> CompletableFuture<T> withProvider(Request request, Function<OpenIdProvider, T> work) {
    String address = request.address();
    long deadline = time.now() + MAX_WAIT.toMillis();
    try {
      waiting.take(address);
    } catch (Refusal full) {
      return CompletableFuture.failedFuture(full);
    }
    return discovery
        .provider()
        .thenApplyAsync(
            provider -> {
              if (time.now() > deadline) {
                throw new SignInFailure(
                    Word.BUSY, "the provider answers too slowly for all who wait");
              }
              return work.apply(provider);
            },
            pool)
        .whenComplete((result, thrown) -> waiting.release(address));
  }

  private Reply.Whole failed(Request request, Throwable thrown) {
    SignInFailure failure = SignInFailure.of(thrown);
    failure.forOperator().ifPresent(cause -> failures.add(request.address(), cause));
    return Reply.redirect(request.browserUrl() + "/sign-in#error=" + failure.word());
  }

  @Override
  public CompletableFuture<?> stop() {
    pool.close();
    return completedFuture(true);
  }
}
