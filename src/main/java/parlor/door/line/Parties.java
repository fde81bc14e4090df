package parlor.door.line;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import parlor.account.Claim;
import parlor.lobby.Queues;
import parlor.play.PlayService;
import parlor.table.Change;
import parlor.table.Match;
import parlor.table.Plan;
import parlor.table.Standing;
import parlor.table.Watcher;

/**
 * Where a commit comes into this door. It has a session follow each match that starts with its
 * player in it, and hands each change to its {@link Party}. A move at a table that nobody here
 * follows costs one look-up. For any thread: the lock orders seating with a match's end.
 */
final class Parties implements Watcher {
  private final PlayService play;
  private final Sessions sessions;
  private final Queues queues;
  private final Map<Long, Party> live = new ConcurrentHashMap<>();

  /** Seats the sessions that came through a restart. No table may have taken a step yet. */
  Parties(LineContext context, Sessions sessions) {
    this.sessions = sessions;
    play = context.play();
    queues = context.queues();
    for (Standing standing : play.tables().toList()) {
      seatAll(standing, true);
      Plan plan = standing.match().plan();
      plan.seats().forEach(seat -> sessions.holderOf(seat).ifPresent(own -> own.recallLobby(plan)));
    }
  }

  @Override
  public void changed(Change change) {
    if (change.started()) {
      seatAll(change.after(), false);
    }
    long match = change.match().id();
    Party party = change.ended() ? remove(match) : live.get(match);
    if (party != null) {
      party.changed(change);
    }
  }

  private synchronized @Nullable Party remove(long match) {
    return live.remove(match);
  }

  /** Has every session with a seat at this table follow its match, if that is live. */
  synchronized Optional<Standing> follow(long table) {
    Optional<Standing> now = play.table(table);
    now.ifPresent(standing -> seatAll(standing, standing.match().version() > 0));
    return now;
  }

  /** This match for a spectator, while it is live and public. */
  synchronized Optional<Party> watch(long match) {
    return play.ofMatch(match)
        .filter(now -> now.match().isLive() && !now.match().plan().isPrivate())
        .map(this::partyOf);
  }

  /** Puts out the sessions that played with an account's seat tokens, and seats its own. */
  synchronized void tokenStopped(String accountId) {
    for (Standing standing : play.tablesOf(Claim.ofPlayer(accountId))) {
      Party party = live.get(standing.match().id());
      for (int seat = 0; party != null && seat < standing.match().seats().size(); seat++) {
        party.place(seat).filter(place -> !isHeld(place, standing)).ifPresent(Parties::putOut);
      }
      follow(standing.table());
    }
  }

  private boolean isHeld(Place place, Standing standing) {
    return play.seatsIn(standing, place.session().claim()).stream()
        .anyMatch(seat -> seat.number() == place.seat());
  }

  private static void putOut(Place place) {
    place.party().unseat(place);
    place.session().client().ifPresent(client -> client.dismiss(Farewell.DISCONNECTED));
  }

  private Party partyOf(Standing standing) {
    return live.computeIfAbsent(standing.match().id(), id -> new Party(play, standing));
  }

  private synchronized void seatAll(Standing standing, boolean underWay) {
    Match match = standing.match();
    for (int seat = 0; match.isLive() && seat < match.seats().size(); seat++) {
      Session session = sessions.holderOf(match.seats().get(seat)).orElse(null);
      if (session != null) {
        Party party = partyOf(standing);
        if (party.place(seat).filter(place -> place.session().equals(session)).isEmpty()) {
          party.seat(new Place(party, seat, session, underWay));
          queues.leave(session.player().id());
          party.wakePlayers();
        }
      }
    }
  }
}
