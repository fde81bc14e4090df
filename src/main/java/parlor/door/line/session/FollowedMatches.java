package parlor.door.line.session;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import parlor.account.Credentials;
import parlor.door.line.wire.CloseReason;
import parlor.lobby.Queues;
import parlor.match.Match;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.play.PlayService;
import parlor.play.Seat;
import parlor.table.message.TableChange;
import parlor.table.message.TableListener;
import parlor.table.message.TableSnapshot;

/**
 * Where a commit comes into this door. It has a session follow each match that starts with its
 * player in it, and hands each change to its {@link FollowedMatch}. A move at a table that nobody
 * here follows costs one look-up. For any thread: the lock orders seating with a match's end.
 */
public final class FollowedMatches implements TableListener {
  private final PlayService play;
  private final LineSessions sessions;
  private final Queues queues;
  private final Map<Long, FollowedMatch> live = new ConcurrentHashMap<>();

  /** Seats the sessions that came through a restart. No table may have taken a step yet. */
  public FollowedMatches(LineContext context, LineSessions sessions) {
    this.sessions = sessions;
    play = context.play();
    queues = context.queues();
    for (TableSnapshot snapshot : play.tables().toList()) {
      seatAll(snapshot, true);
      Plan plan = snapshot.match().plan();
      plan.seats()
          .forEach(seat -> sessions.seats().holderOf(seat).ifPresent(own -> own.recallLobby(plan)));
    }
  }

  @Override
  public void changed(TableChange change) {
    if (change.started()) {
      seatAll(change.after(), false);
    }
    long match = change.match().id();
    FollowedMatch followed = change.ended() ? remove(match) : live.get(match);
    if (followed != null) {
      followed.changed(change);
    }
  }

  private synchronized @Nullable FollowedMatch remove(long match) {
    return live.remove(match);
  }

  /** Has every session with a seat at this table follow its match, if that is live. */
  public synchronized Optional<TableSnapshot> follow(long table) {
    Optional<TableSnapshot> now = play.table(table);
    now.ifPresent(snapshot -> seatAll(snapshot, snapshot.match().version() > 0));
    return now;
  }

  /** This match for a spectator, while it is live and public. */
  public synchronized Optional<FollowedMatch> watch(long match) {
    return play.ofMatch(match).filter(TableSnapshot::isLiveAndPublic).map(this::followedOf);
  }

  /** Puts out the sessions that played with an account's seat tokens, and seats its own. */
  public synchronized void tokenStopped(String accountId) {
    for (TableSnapshot snapshot : play.tablesOf(Credentials.ofPlayer(accountId))) {
      FollowedMatch followed = live.get(snapshot.match().id());
      for (int seat = 0; followed != null && seat < snapshot.match().seats().size(); seat++) {
        followed
            .binding(seat)
            .filter(binding -> !isHeld(binding, snapshot))
            .ifPresent(FollowedMatches::putOut);
      }
      follow(snapshot.table());
    }
  }

  /** A person who has come to their seat over HTTP is not away, whatever became of their line. */
  public void playedElsewhere(Seat seat) {
    bindingOf(seat)
        .filter(binding -> !binding.isPlayedElsewhere())
        .ifPresent(
            binding -> {
              binding.setPlayedElsewhere(true);
              binding.followed().wakePlayers();
            });
  }

  public void playedHere(Seat seat) {
    bindingOf(seat).ifPresent(binding -> binding.setPlayedElsewhere(false));
  }

  /** Only a person's account has other devices. */
  private Optional<SeatBinding> bindingOf(Seat seat) {
    return seat.player().kind() != Player.Kind.ACCOUNT
        ? Optional.empty()
        : Optional.ofNullable(live.get(seat.match().id()))
            .flatMap(followed -> followed.binding(seat.number()));
  }

  private boolean isHeld(SeatBinding binding, TableSnapshot snapshot) {
    return play.seatsIn(snapshot, binding.session().credentials()).stream()
        .anyMatch(seat -> seat.number() == binding.seat());
  }

  private static void putOut(SeatBinding binding) {
    binding.followed().unseat(binding);
    binding.session().client().ifPresent(client -> client.dismiss(CloseReason.DISCONNECTED));
  }

  private FollowedMatch followedOf(TableSnapshot snapshot) {
    return live.computeIfAbsent(snapshot.match().id(), id -> new FollowedMatch(play, snapshot));
  }

  private synchronized void seatAll(TableSnapshot snapshot, boolean underWay) {
    Match match = snapshot.match();
    for (int seat = 0; match.isLive() && seat < match.seats().size(); seat++) {
      LineSession session = sessions.seats().holderOf(match.seats().get(seat)).orElse(null);
      if (session != null) {
        FollowedMatch followed = followedOf(snapshot);
        if (followed.binding(seat).filter(binding -> binding.session().equals(session)).isEmpty()) {
          followed.seat(new SeatBinding(followed, seat, session, underWay));
          queues.leave(session.player().id());
          sessions.seats().withdrawOffers(session);
          followed.wakePlayers();
        }
      }
    }
  }
}
