package parlor.door.stream;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import parlor.account.Credentials;
import parlor.door.json.TableList;
import parlor.match.Ids;
import parlor.match.Match;
import parlor.match.Player;
import parlor.play.PlayService;
import parlor.table.message.TableSnapshot;

/**
 * What a session can follow, as keys: a table in focus, a table in overview, all public tables, or
 * the private tables of one player, whose topic is that player's id.
 */
final class Topics {
  static final String ALL_PUBLIC = "*";

  /** Stands where a table would, for the player behind a token. */
  static final String ME = "me";

  private static final String FOCUS = "focus:";

  private Topics() {}

  /** The overview topic of a table is its id. */
  static String focusOn(String table) {
    return FOCUS + table;
  }

  /** What a session subscribes to, in focus, for the activity of the player with this key. */
  static String activityOf(String key) {
    return ME + ":" + key;
  }

  static boolean isFocus(String topic) {
    return topic.startsWith(FOCUS);
  }

  /** Every topic whose followers have this match's table in their overview. */
  static List<String> overviewOf(Match match) {
    String table = Ids.table(match.header().table());
    if (!match.plan().isPrivate()) {
      return List.of(table, ALL_PUBLIC);
    }
    List<String> topics = new ArrayList<>(3);
    topics.add(table);
    for (Player player : match.seats()) {
      if (!player.isHouse() && !player.isOpen()) {
        topics.add(player.id());
      }
    }
    return topics;
  }

  /** The topics that a caller's credentials open, beyond the public ones. */
  static List<String> openedBy(Credentials credentials, TableList tableList) {
    return credentials.playerId() != null
        ? List.of(credentials.playerId())
        : tableList
            .privateTables(credentials)
            .map(snapshot -> Ids.table(snapshot.table()))
            .toList();
  }

  /** The tables in a topic's overview. */
  static Stream<TableSnapshot> tablesOf(String topic, PlayService play) {
    if (topic.equals(ALL_PUBLIC)) {
      return play.publicBefore(Long.MAX_VALUE);
    }
    return Stream.concat(
        play.table(Ids.parseTable(topic)).stream(),
        play.tablesOf(Credentials.ofPlayer(topic)).stream());
  }
}
