package parlor.door.line.session;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import parlor.base.concurrent.Retries;
import parlor.match.Player;
import parlor.match.record.Archive;
import parlor.play.PlayService;
import parlor.table.message.TableSnapshot;

/**
 * The matches from before the server went down whose results a session may not have heard. They are
 * stored with it every few seconds, so ending a match writes nothing for them, and those of the
 * last seconds before a crash are found in the archive. For any thread.
 */
public final class UnheardResults {
  private static final Logger LOG = LoggerFactory.getLogger(UnheardResults.class);
  static final Duration NOTE_INTERVAL = Duration.ofSeconds(2);

  /** Far more than end in one such interval. */
  private static final int MAX_MATCHES = 20_000;

  private final PlayService play;
  private final CompletableFuture<?> read;

  public UnheardResults(LineContext context, LineSessions sessions) {
    play = context.play();
    read =
        sessions.all().stream()
            .map(session -> session.login().since())
            .min(Long::compare)
            .map(
                date ->
                    Retries.whileUnavailable(
                        context.playTime(), () -> context.archive().endedSince(date, MAX_MATCHES)))
            .orElse(completedFuture(List.of()))
            .thenAccept(ended -> note(ended, sessions))
            .exceptionally(
                failure -> {
                  LOG.warn("The last results before the restart cannot be read", failure);
                  return null;
                });
    context.time().every(NOTE_INTERVAL, () -> context.background().execute(() -> store(sessions)));
  }

  /** It reads every session, so it is for no I/O or timer thread. */
  private static void store(LineSessions sessions) {
    List<LineSession> changed =
        sessions.all().stream()
            .filter(session -> !session.unheard().equals(session.login().results()))
            .toList();
    if (!changed.isEmpty()) {
      sessions.storeResults(changed);
    }
  }

  /** Each session gets its matches, but for those that it has shown it knows to be over. */
  private static void note(List<Archive.Summary> ended, LineSessions sessions) {
    Map<LineSession, List<PlayedMatch>> bySession = new HashMap<>();
    for (Archive.Summary summary : ended) {
      List<Player> seats = summary.header().plan().seats();
      for (int seat = 0; seat < seats.size(); seat++) {
        PlayedMatch played = PlayedMatch.of(summary, seat);
        sessions
            .seats()
            .holderOf(seats.get(seat))
            .filter(session -> played.endedAt() >= session.login().since())
            .ifPresent(
                session ->
                    bySession.computeIfAbsent(session, own -> new ArrayList<>()).add(played));
      }
    }
    bySession.forEach(UnheardResults::note);
  }

  private static void note(LineSession session, List<PlayedMatch> ended) {
    List<PlayedMatch> all =
        Stream.concat(session.bindings().stream().map(PlayedMatch::of), ended.stream()).toList();
    session.setArchived(
        Stream.concat(
            session.archived().stream(),
            ended.stream()
                .limit(LineSession.MAX_FINISHED)
                .filter(match -> all.stream().noneMatch(later -> later.showsHeard(match)))
                .map(match -> match.header().id())));
  }

  /** Gives a returning session those matches. */
  public CompletableFuture<?> restore(LineSession session) {
    return read.thenCompose(
        done ->
            CompletableFuture.allOf(
                session.archived().stream()
                    .map(match -> restore(session, match))
                    .toArray(CompletableFuture[]::new)));
  }

  private CompletableFuture<?> restore(LineSession session, long match) {
    return play.find(match, session.credentials())
        .thenAccept(
            found -> {
              synchronized (session) {
                if (session.archived().contains(match)) {
                  found.ifPresent(ended -> seat(session, ended));
                  session.setArchived(session.archived().stream().filter(other -> other != match));
                }
              }
            });
  }

  /** An earlier match that it left may still be live, and does not count. */
  private static boolean hasGoneOn(LineSession session, long match) {
    return session.bindings().stream()
        .anyMatch(binding -> !binding.isOver() || binding.followed().id() >= match);
  }

  private void seat(LineSession session, TableSnapshot ended) {
    if (!hasGoneOn(session, ended.match().id())) {
      session.recallLobby(ended.match().plan());
    }
    FollowedMatch followed = new FollowedMatch(play, ended);
    play.seatIn(ended, session.credentials())
        .ifPresent(seat -> followed.seat(new SeatBinding(followed, seat.number(), session, true)));
  }
}
