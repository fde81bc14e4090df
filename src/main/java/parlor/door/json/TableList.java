package parlor.door.json;

import com.fasterxml.jackson.databind.node.ArrayNode;
import java.util.Comparator;
import java.util.stream.Stream;
import parlor.account.Credentials;
import parlor.base.Code;
import parlor.base.Json;
import parlor.base.Refusal;
import parlor.play.PlayService;
import parlor.table.message.TableSnapshot;

/**
 * The tables that a caller may know of, as the table API and the stream list them. For any thread.
 */
public record TableList(PlayService play) {
  /** How many a list has, unless it is asked for another number. */
  public static final int USUAL_LENGTH = 200;

  /** The same for a table that is private and for one that is not there, so it quotes nothing. */
  public static Refusal noTable() {
    return new Refusal(
        Code.NOT_FOUND,
        "There is no such table or match. It may have been deleted, and a private one opens only to its players and by its own link or token.");
  }

  /** A page of tables with a lower id, newest first. */
  public ArrayNode page(Credentials credentials, long before, int limit) {
    ArrayNode page = Json.array();
    Stream.concat(
            play.publicBefore(before).limit(limit),
            privateTables(credentials).filter(snapshot -> snapshot.table() < before))
        .sorted(Comparator.comparingLong(TableSnapshot::table).reversed())
        .limit(limit)
        .forEach(snapshot -> page.add(TableJson.table(snapshot)));
    return page;
  }

  public long total(Credentials credentials) {
    return play.publicCount() + privateTables(credentials).count();
  }

  public Stream<TableSnapshot> privateTables(Credentials credentials) {
    return play.tablesOf(credentials).stream()
        .filter(snapshot -> snapshot.match().plan().isPrivate());
  }
}
