package parlor.door.spectate;

import com.fasterxml.jackson.databind.node.ArrayNode;
import java.util.Comparator;
import java.util.stream.Stream;
import parlor.account.Claim;
import parlor.base.Code;
import parlor.base.Json;
import parlor.base.Refusal;
import parlor.play.PlayService;
import parlor.table.Standing;

/**
 * The tables that a caller may know of, as the table API and the stream list them. For any thread.
 */
record Listing(PlayService play) {
  /** How many a list has, unless it is asked for another number. */
  static final int USUAL_LENGTH = 200;

  /** The same for a table that is private and for one that is not there, so it quotes nothing. */
  static Refusal noTable() {
    return new Refusal(
        Code.NOT_FOUND, "There is no such table or match. A private one needs its token.");
  }

  /** A page of tables with a lower id, newest first. */
  ArrayNode page(Claim claim, long before, int limit) {
    ArrayNode page = Json.array();
    Stream.concat(
            play.publicBefore(before).limit(limit),
            privateTables(claim).filter(standing -> standing.table() < before))
        .sorted(Comparator.comparingLong(Standing::table).reversed())
        .limit(limit)
        .forEach(standing -> page.add(Shapes.table(standing)));
    return page;
  }

  long total(Claim claim) {
    return play.publicCount() + privateTables(claim).count();
  }

  Stream<Standing> privateTables(Claim claim) {
    return play.tablesOf(claim).stream().filter(standing -> standing.match().plan().isPrivate());
  }
}
