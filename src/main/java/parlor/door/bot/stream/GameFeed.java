package parlor.door.bot.stream;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import parlor.base.Json;
import parlor.door.bot.message.BotJson;
import parlor.door.bot.message.Dialect;
import parlor.match.Match;
import parlor.net.socket.Outbox;
import parlor.play.PlayService;
import parlor.table.message.TableChange;
import parlor.table.message.TableSnapshot;

/**
 * Tells one match to the streams that follow it. A change's lines are made on the spot, since the
 * legal moves in them are capped. A snapshot and the end may read the whole match, so they are made
 * on another thread. For any thread.
 */
final class GameFeed {
  private static final byte[] SNAPSHOT_END = "]}}\n".getBytes(US_ASCII);

  private static final class Follower {
    final BotStream stream;
    final int seat;

    /** The match as far as the stream has it; {@code null} before its snapshot. */
    @Nullable Match told;

    Follower(BotStream stream, int seat) {
      this.stream = stream;
      this.seat = seat;
    }
  }

  private final PlayService play;
  private final Executor playWork;
  private final Dialect dialect;
  private final Map<BotStream, Follower> followers = new LinkedHashMap<>(4);

  GameFeed(PlayService play, Executor playWork, Dialect dialect) {
    this.play = play;
    this.playWork = playWork;
    this.dialect = dialect;
  }

  synchronized GameFeed add(BotStream stream, int seat) {
    followers.put(stream, new Follower(stream, seat));
    return this;
  }

  /** Whether it was the last. */
  synchronized boolean remove(BotStream stream) {
    followers.remove(stream);
    return followers.isEmpty();
  }

  /**
   * It comes once changes reach this feed, so that none falls between the snapshot and the next
   * line. The stream of a finished match then ends.
   */
  synchronized void sendSnapshot(BotStream stream, TableSnapshot found) {
    TableSnapshot now =
        found.match().isOver() ? found : play.ofMatch(found.match().id()).orElse(null);
    if (now == null) {
      stream.write(Outbox::finish);
      return;
    }
    Follower follower = requireNonNull(followers.get(stream));
    follower.told = now.match();
    stream.write(snapshot(now, follower.seat));
    ending(now.match()).ifPresent(stream::write);
  }

  synchronized void changed(TableChange change) {
    Match match = change.match();
    Optional<CompletableFuture<Consumer<Outbox>>> ending = ending(match);
    Consumer<Outbox> encoded = null;
    for (Follower follower : followers.values()) {
      // Its snapshot may have had this change already, and a client seed shows nothing.
      if (follower.told == null || follower.told.version() >= match.version()) {
        continue;
      }
      follower.told = match;
      if (change.undone() || change.restarted()) {
        follower.stream.write(lines(dialect.rewound(match)));
        follower.stream.write(snapshot(change.after(), follower.seat));
        continue;
      }
      if (encoded == null || !dialect.isAllPublic()) {
        encoded = lines(dialect.linesOf(change, follower.seat));
      }
      follower.stream.write(encoded);
      ending.ifPresent(follower.stream::write);
    }
  }

  /** Only the seat that was refused gets the detail, which tells what it tried. */
  synchronized void rejected(int seat, String reason, String detail) {
    followers.values().forEach(follower -> tellRejected(follower, seat, reason, detail));
  }

  /** To that seat alone. */
  synchronized void rejectedLate(int seat, String reason, String detail) {
    followers.values().stream()
        .filter(follower -> follower.seat == seat)
        .forEach(follower -> tellRejected(follower, seat, reason, detail));
  }

  private void tellRejected(Follower follower, int seat, String reason, String detail) {
    if (follower.told != null) {
      ObjectNode fields =
          Json.object().put("v", follower.told.version()).set("seat", dialect.seat(seat));
      fields.put("reason", reason).put("detail", follower.seat == seat ? detail : null);
      byte[] line = BotJson.line("Rejected", fields);
      follower.stream.write(outbox -> outbox.replace(seat, line));
    }
  }

  /** The history can be long, so it is written entry by entry as the socket drains. */
  private CompletableFuture<Consumer<Outbox>> snapshot(TableSnapshot snapshot, int seat) {
    return CompletableFuture.supplyAsync(
        () -> {
          Match match = snapshot.match();
          String state =
              new String(Json.bytes(dialect.state(snapshot, seat, play.reveal(match))), UTF_8);
          byte[] start =
              ("{\"Snapshot\":{\"v\":" + match.version() + ",\"state\":" + state + ",\"history\":[")
                  .getBytes(UTF_8);
          JsonList pieces =
              new JsonList(start, dialect.history(match, seat).iterator(), SNAPSHOT_END);
          return outbox -> outbox.addAll(pieces);
        },
        playWork);
  }

  private Optional<CompletableFuture<Consumer<Outbox>>> ending(Match match) {
    return match
        .outcome()
        .map(
            over ->
                CompletableFuture.supplyAsync(
                    () ->
                        lines(List.of(dialect.gameEnded(match, play.reveal(match))))
                            .andThen(Outbox::finish),
                    playWork));
  }

  private static Consumer<Outbox> lines(List<byte[]> lines) {
    return outbox -> lines.forEach(outbox::add);
  }
}
