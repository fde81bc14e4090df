package parlor.door.stream;

import java.time.Duration;
import java.util.Optional;
import parlor.account.Accounts;
import parlor.account.Credentials;
import parlor.account.DeviceId;
import parlor.base.Limit;
import parlor.match.Player;
import parlor.play.PlayService;

/** Ends each session with the devices whose tokens it has shown. */
record SessionTokens(
    PlayService play, Accounts accounts, StreamSessions sessions, Broadcaster broadcaster) {
  /**
   * Has a session end with the device whose token is shown, or that fetched it. It comes before
   * that opens anything. False if the session has too many. For its hub.
   */
  boolean bind(StreamSession session, Credentials credentials) {
    boolean bound =
        deviceBehindSeat(credentials).map(fetcher -> sessions.bind(session, fetcher)).orElse(true);
    DeviceId device = credentials.device();
    if (device != null) {
      bound &= sessions.bind(session, device);
      // The token may have stopped since the request showed it.
      if (!accounts.isSignedIn(device)) {
        broadcaster.close(session);
      }
    }
    return bound;
  }

  void requireBound(StreamSession session, Credentials credentials) {
    if (!bind(session, credentials)) {
      throw Limit.SUBSCRIPTIONS.reached(
          "A session takes the tokens of at most " + StreamSessions.MAX_DEVICES + " accounts.",
          Duration.ZERO);
    }
  }

  /** The device that was given this seat token, whether or not the token still works. */
  private Optional<DeviceId> deviceBehindSeat(Credentials credentials) {
    return play.seatedWith(credentials)
        .filter(seat -> seat.kind() != Player.Kind.GUEST)
        .map(seat -> new DeviceId(seat.id(), seat.device()));
  }

  /** For any thread. It ends those in their grace too. */
  void stopped(DeviceId device) {
    sessions.boundTo(device).forEach(broadcaster::close);
  }
}
