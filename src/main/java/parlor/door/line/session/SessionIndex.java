package parlor.door.line.session;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import parlor.base.Names;
import parlor.match.Player;

/**
 * The open sessions, by their token, their player, their seat token and a guest's name. It is
 * changed under the lock of {@link LineSessions}; the look-ups by player and by seat need none.
 */
final class SessionIndex {
  private final Map<String, LineSession> byToken = new HashMap<>();
  private final Map<String, LineSession> byPlayer = new ConcurrentHashMap<>();
  private final Map<String, LineSession> bySeatToken = new ConcurrentHashMap<>();

  /** By what their names look like. Lists, since stored sessions may look alike. */
  private final Map<String, List<LineSession>> guests = new HashMap<>();

  void add(LineSession session) {
    byToken.put(session.tokenHash(), session);
    byPlayer.put(session.player().id(), session);
    if (session.login().seatHash() != null) {
      bySeatToken.put(session.login().seatHash(), session);
    }
    for (String skeleton : guestSkeletons(session.player())) {
      guests.computeIfAbsent(skeleton, unused -> new ArrayList<>(1)).add(session);
    }
  }

  /** Whether it was open. */
  boolean remove(LineSession session) {
    byPlayer.remove(session.player().id(), session);
    dropSeatToken(session);
    for (String skeleton : guestSkeletons(session.player())) {
      guests.computeIfPresent(
          skeleton, (unused, alike) -> alike.remove(session) && alike.isEmpty() ? null : alike);
    }
    return byToken.remove(session.tokenHash(), session);
  }

  void replaceToken(LineSession session, String tokenHash) {
    byToken.remove(session.tokenHash());
    byToken.put(tokenHash, session);
    session.reissue(tokenHash);
  }

  /** Gives the session that had this seat token, if another did. */
  Optional<LineSession> replaceSeatToken(LineSession session, String seatHash) {
    dropSeatToken(session);
    session.update(session.login().withSeat(seatHash));
    return Optional.ofNullable(bySeatToken.put(seatHash, session));
  }

  private void dropSeatToken(LineSession session) {
    bySeatToken.remove(requireNonNullElse(session.login().seatHash(), ""), session);
  }

  boolean isOpen(LineSession session) {
    return session.equals(byToken.get(session.tokenHash()));
  }

  Optional<LineSession> ofToken(String tokenHash) {
    return Optional.ofNullable(byToken.get(tokenHash));
  }

  Optional<LineSession> ofPlayer(String playerId) {
    return Optional.ofNullable(byPlayer.get(playerId));
  }

  Optional<LineSession> ofSeatToken(String seatHash) {
    return Optional.ofNullable(bySeatToken.get(seatHash));
  }

  /** For a guest: the guests who have that name, or one that looks like it. */
  List<LineSession> guestsLike(Player player) {
    return guestSkeletons(player).stream()
        .flatMap(skeleton -> guests.getOrDefault(skeleton, List.of()).stream())
        .distinct()
        .toList();
  }

  private static List<String> guestSkeletons(Player player) {
    return player.kind() == Player.Kind.GUEST ? Names.skeletons(player.name()) : List.of();
  }

  Collection<LineSession> all() {
    return byPlayer.values();
  }
}
