package parlor.door;

import static java.util.Objects.requireNonNullElse;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;
import parlor.net.http.Reply;
import parlor.net.socket.Connection;
import parlor.tournament.Tournament;
import parlor.tournament.TournamentView;
import parlor.tournament.service.Competitions;
import parlor.tournament.service.TournamentService;

/**
 * Ends the streams that a projector's token has opened, when its tournament ends. For any thread.
 */
final class ProjectorStreams implements Competitions.Listener {
  private final TournamentService tournaments;

  /** By tournament. They are weakly held, so one that has closed drops out by itself. */
  private final Map<String, Set<Connection>> open = new HashMap<>();

  ProjectorStreams(TournamentService tournaments) {
    this.tournaments = tournaments;
  }

  /** The same reply, which ends with this tournament if it is a stream. */
  Reply tiedTo(String id, Reply reply) {
    return reply instanceof Reply.Streamed stream
        ? new Reply.Streamed(
            stream.headers(), stream.opened().andThen(connection -> add(id, connection)))
        : reply;
  }

  private synchronized void add(String id, Connection connection) {
    open.computeIfAbsent(id, unused -> Collections.newSetFromMap(new WeakHashMap<>()))
        .add(connection);
    if (tournaments.findUnfinished(id).isEmpty()) {
      end(id);
    }
  }

  @Override
  public void changed(@Nullable Tournament before, TournamentView after) {
    if (after.tournament().state().isOver()) {
      end(after.tournament().id());
    }
  }

  private synchronized void end(String id) {
    requireNonNullElse(open.remove(id), Set.<Connection>of())
        .forEach(connection -> connection.loop().execute(connection::end));
  }
}
