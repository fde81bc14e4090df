package parlor.app;

import com.fasterxml.jackson.databind.JsonNode;
import parlor.match.Plan;
import parlor.play.PlayService;
import parlor.table.message.TableSignal;

/** A league's data folder, which an ordinary server shows and must not change. */
public final class LeagueFolder {
  /** The documents that only such a folder has. */
  public static final String COLLECTION = "contest";

  private LeagueFolder() {}

  static boolean isServedBy(Server server) {
    return !server.documents(COLLECTION, JsonNode.class).load().isEmpty();
  }

  /** Their bots are not running, and would lose on time. */
  static void holdMatches(Server server) {
    PlayService play = server.services().play();
    play.tables()
        .filter(
            table ->
                table.match().plan().kind() == Plan.Kind.ORDINARY
                    && table.match().plan().script() != null)
        .forEach(table -> play.signal(new TableSignal.HoldClocks(table.table(), true)));
  }
}
