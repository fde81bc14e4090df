package parlor.door.line;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import parlor.lobby.Queues;
import parlor.table.Change;
import parlor.table.Match;
import parlor.table.Plan;
import parlor.table.Player;
import parlor.table.Standing;
import parlor.table.Table;
import parlor.table.Watcher;

/**
 * Watches every table, and has a session follow each match that starts with its player in it. A
 * table that nobody here follows costs one look-up. For any thread.
 */
final class Parties implements Watcher {
  private final Sessions sessions;
  private final Queues<Session> queues;
  private final Map<Long, Party> live = new ConcurrentHashMap<>();

  Parties(Sessions sessions, Queues<Session> queues) {
    this.sessions = sessions;
    this.queues = queues;
  }

  @Override
  public void changed(Change change) {
    if (change.started()) {
      seatAll(change.table(), change.after(), false);
    }
    long match = change.match().id();
    Party party = change.ended() ? live.remove(match) : live.get(match);
    if (party != null) {
      party.changed(change.after());
    }
  }

  /** Seats the sessions that came through a restart. No table may have taken a step yet. */
  void recover(Table table) {
    seatAll(table, table.standing(), true);
    Plan plan = table.standing().match().plan();
    plan.seats().forEach(seat -> sessions.holderOf(seat).ifPresent(own -> own.recallLobby(plan)));
  }

  /** Done once every session with a seat at this table follows its match, if that has started. */
  CompletableFuture<Standing> follow(Table table) {
    CompletableFuture<Standing> seated = new CompletableFuture<>();
    table.inOrder(
        standing -> {
          seatAll(table, standing, standing.match().version() > 0);
          seated.complete(standing);
        });
    return seated;
  }

  /** Puts out the sessions whose seat token here has stopped, and seats the account's own. */
  void tokenStopped(Table table) {
    putOut(table.standing().match());
    // The table may be seating one just now.
    table.inOrder(standing -> putOut(standing.match()));
    follow(table);
  }

  private void putOut(Match match) {
    Party party = live.get(match.id());
    for (int seat = 0; party != null && seat < match.seats().size(); seat++) {
      Player player = match.seats().get(seat);
      party
          .place(seat)
          .filter(place -> !place.session().claim().holds(player))
          .ifPresent(
              place -> {
                party.unseat(place);
                place.session().client().ifPresent(client -> client.dismiss(Farewell.DISCONNECTED));
              });
    }
  }

  /** This match, for a spectator, while it is live. */
  CompletableFuture<Optional<Party>> find(Table table, long match) {
    CompletableFuture<Optional<Party>> found = new CompletableFuture<>();
    table.inOrder(
        standing ->
            found.complete(
                standing.match().id() == match && standing.match().isLive()
                    ? Optional.of(partyOf(table, standing))
                    : Optional.empty()));
    return found;
  }

  private Party partyOf(Table table, Standing standing) {
    return live.computeIfAbsent(standing.match().id(), id -> new Party(table, standing));
  }

  private void seatAll(Table table, Standing standing, boolean underWay) {
    Match match = standing.match();
    for (int seat = 0; match.isLive() && seat < match.seats().size(); seat++) {
      Session session = sessions.holderOf(match.seats().get(seat)).orElse(null);
      if (session != null) {
        Party party = partyOf(table, standing);
        if (party.place(seat).filter(place -> place.session().equals(session)).isEmpty()) {
          party.seat(new Place(party, seat, session, underWay));
          queues.leave(session);
          party.wakePlayers();
        }
      }
    }
  }
}
