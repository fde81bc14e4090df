package parlor.door.bot;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import parlor.base.Json;
import parlor.door.net.Outbox;
import parlor.table.Change;
import parlor.table.Match;
import parlor.table.Standing;
import parlor.table.Tables;

/** Tells one match to the streams that follow it. For the mailbox of its table. */
final class GameFeed {
  private static final byte[] SNAPSHOT_END = "]}}\n".getBytes(US_ASCII);

  private record Follower(BotStream stream, int seat) {}

  private final Tables tables;
  private final Dialect dialect;
  private final List<Follower> followers = new ArrayList<>(2);

  GameFeed(Tables tables, Match match) {
    this.tables = tables;
    dialect = Dialect.of(match);
  }

  /** Sends the snapshot. The stream of a finished match then ends. */
  void join(BotStream stream, int seat, Standing standing) {
    followers.add(new Follower(stream, seat));
    stream.write(snapshot(standing, seat).andThen(ending(standing.match())));
  }

  void leave(BotStream stream) {
    followers.removeIf(follower -> follower.stream() == stream);
  }

  boolean isEmpty() {
    return followers.isEmpty();
  }

  void changed(Change change) {
    if (change.undone() || change.restarted()) {
      Consumer<Outbox> notice = lines(dialect.rewound(change.match()));
      for (Follower follower : followers) {
        follower.stream().write(notice.andThen(snapshot(change.after(), follower.seat())));
      }
    } else if (!change.started() && hasNews(change)) {
      Consumer<Outbox> ending = ending(change.match());
      Consumer<Outbox> burst = null;
      for (Follower follower : followers) {
        if (burst == null || !dialect.isAllPublic()) {
          burst = lines(dialect.news(change, follower.seat())).andThen(ending);
        }
        follower.stream().write(burst);
      }
    }
  }

  /** A client seed is a change that shows nothing. */
  private static boolean hasNews(Change change) {
    return requireNonNull(change.before()).match().version() < change.match().version();
  }

  /** Only the seat that was refused gets the detail, which tells what it tried. */
  void rejected(Match match, int seat, String reason, String detail) {
    followers.forEach(follower -> tellRejected(follower, match, seat, reason, detail));
  }

  /** To that seat alone. */
  void rejectedLate(Match match, int seat, String reason, String detail) {
    followers.stream()
        .filter(follower -> follower.seat() == seat)
        .forEach(follower -> tellRejected(follower, match, seat, reason, detail));
  }

  private void tellRejected(
      Follower follower, Match match, int seat, String reason, String detail) {
    ObjectNode fields = Json.object().put("v", match.version()).set("seat", dialect.seat(seat));
    fields.put("reason", reason).put("detail", follower.seat() == seat ? detail : null);
    byte[] line = Shapes.line("Rejected", fields);
    follower.stream().write(outbox -> outbox.replace(seat, line));
  }

  /** The history can be long, so it is written entry by entry as the socket drains. */
  private Consumer<Outbox> snapshot(Standing standing, int seat) {
    Match match = standing.match();
    byte[] start =
        ("{\"Snapshot\":{\"v\":"
                + match.version()
                + ",\"state\":"
                + new String(Json.bytes(dialect.state(standing, seat, tables.reveal(match))), UTF_8)
                + ",\"history\":[")
            .getBytes(UTF_8);
    return outbox ->
        outbox.addAll(new JsonList(start, dialect.history(match, seat).iterator(), SNAPSHOT_END));
  }

  private Consumer<Outbox> ending(Match match) {
    if (!match.isOver()) {
      return outbox -> {};
    }
    return lines(List.of(dialect.gameEnded(match, tables.reveal(match)))).andThen(Outbox::finish);
  }

  private static Consumer<Outbox> lines(List<byte[]> lines) {
    return outbox -> lines.forEach(outbox::add);
  }
}
