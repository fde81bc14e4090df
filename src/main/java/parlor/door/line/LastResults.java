package parlor.door.line;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import parlor.table.Archive;
import parlor.table.Standing;
import parlor.table.Tables;

/**
 * The matches from before the server went down whose results a session may not have heard. They are
 * stored with it every few seconds, so ending a match writes nothing for them, and those of the
 * last seconds before a crash are found in the archive. For any thread.
 */
final class LastResults {
  private static final Logger LOG = LoggerFactory.getLogger(LastResults.class);
  static final Duration NOTE_INTERVAL = Duration.ofSeconds(2);

  /** Far more than end in one such interval. */
  private static final int MAX_MATCHES = 20_000;

  private final Tables tables;

  private final CompletableFuture<?> read;

  LastResults(LineDoor.Parts parts, Sessions sessions) {
    tables = parts.tables();
    read =
        sessions
            .oldestNews()
            .map(date -> parts.archive().endedSince(date, MAX_MATCHES))
            .orElse(completedFuture(List.of()))
            .thenAccept(ended -> note(ended, sessions))
            .exceptionally(
                failure -> {
                  LOG.warn("The last results before the restart cannot be read", failure);
                  return null;
                });
    parts.time().every(NOTE_INTERVAL, sessions::noteResults);
  }

  /** Each session gets the last of its matches, unless it has gone on to another. */
  private static void note(List<Archive.Summary> ended, Sessions sessions) {
    Map<Session, Long> last = new HashMap<>();
    for (Archive.Summary summary : ended) {
      summary.header().plan().seats().stream()
          .flatMap(seat -> sessions.holderOf(seat).stream())
          .filter(session -> summary.outcome().endedAt() >= session.login().since())
          .forEach(session -> last.merge(session, summary.header().id(), Math::max));
    }
    last.forEach(
        (session, match) -> {
          if (!hasGoneOn(session, match)) {
            session.setArchived(Stream.concat(session.archived().stream(), Stream.of(match)));
          }
        });
  }

  /** Gives a returning session those matches. */
  CompletableFuture<?> restore(Session session) {
    return read.thenCompose(
        done ->
            CompletableFuture.allOf(
                session.archived().stream()
                    .map(match -> restore(session, match))
                    .toArray(CompletableFuture[]::new)));
  }

  private CompletableFuture<?> restore(Session session, long match) {
    return tables
        .find(match)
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
  private static boolean hasGoneOn(Session session, long match) {
    return session.places().stream()
        .anyMatch(place -> !place.isOver() || place.party().id() >= match);
  }

  private static void seat(Session session, Standing ended) {
    if (!hasGoneOn(session, ended.match().id())) {
      session.recallLobby(ended.match().plan());
    }
    Party party = new Party(null, ended);
    ended
        .match()
        .plan()
        .seatOf(session.claim())
        .ifPresent(seat -> party.seat(new Place(party, seat, session, true)));
  }
}
