package parlor.door.stream;

import java.time.Duration;
import java.util.Optional;
import parlor.account.Accounts;
import parlor.account.Credentials;
import parlor.base.Limit;
import parlor.match.Player;
import parlor.play.PlayService;

/** Ends each session with the account tokens that it has shown. */
record SessionTokens(
    PlayService play, Accounts accounts, StreamSessions sessions, Broadcaster broadcaster) {
  /**
   * Has a session end with the account token that is shown, or that fetched it. It comes before
   * that opens anything. False if the session has too many. For its hub.
   */
  boolean bind(StreamSession session, Credentials credentials) {
    String account = credentials.playerId();
    if (account == null) {
      return accountBehind(credentials).map(id -> sessions.bind(session, id)).orElse(true);
    }
    boolean bound = sessions.bind(session, account);
    // The token may have stopped since the request showed it.
    if (!accounts.hasToken(account, credentials.tokenHash())) {
      broadcaster.close(session);
    }
    return bound;
  }

  void requireBound(StreamSession session, Credentials credentials) {
    if (!bind(session, credentials)) {
      throw Limit.SUBSCRIPTIONS.reached(
          "A session takes the tokens of at most " + StreamSessions.MAX_ACCOUNTS + " accounts.",
          Duration.ZERO);
    }
  }

  /** The account that was given this seat token, whether or not the token still works. */
  private Optional<String> accountBehind(Credentials credentials) {
    return Optional.ofNullable(credentials.tokenHash())
        .flatMap(play::ofToken)
        .flatMap(snapshot -> snapshot.match().plan().seatedWith(credentials.tokenHash()))
        .filter(seat -> seat.kind() != Player.Kind.GUEST)
        .map(Player::id);
  }

  /** For any thread. It ends those in their grace too. */
  void stopped(String account) {
    sessions.boundTo(account).forEach(broadcaster::close);
  }
}
