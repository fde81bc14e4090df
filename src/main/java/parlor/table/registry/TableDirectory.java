package parlor.table.registry;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parlor.base.Tokens;
import parlor.match.Match;
import parlor.table.Table;

/** Finds the tables that are in memory. For any thread. */
public final class TableDirectory {
  private final ConcurrentNavigableMap<Long, Table> byId = new ConcurrentSkipListMap<>();
  private final ConcurrentNavigableMap<Long, Table> listed = new ConcurrentSkipListMap<>();
  private final Map<Long, Table> byMatch = new ConcurrentHashMap<>();
  private final Map<String, Table> byToken = new ConcurrentHashMap<>();

  TableDirectory() {}

  public Optional<Table> table(long id) {
    return Optional.ofNullable(byId.get(id));
  }

  /** The table that shows this match. A series may have moved on by the time it is read. */
  public Optional<Table> ofMatch(long match) {
    return Optional.ofNullable(byMatch.get(match));
  }

  /** The table for which this is the hash of a seat token, an invite or the watch token. */
  public Optional<Table> ofToken(String tokenHash) {
    return Optional.ofNullable(byToken.get(tokenHash));
  }

  /** Every table with a lower id, private ones too, newest first. */
  Stream<Table> before(long id) {
    return byId.headMap(id).descendingMap().values().stream();
  }

  public Stream<Table> all() {
    return before(Long.MAX_VALUE);
  }

  /** The public tables with a lower id, newest first. */
  public Stream<Table> publicBefore(long id) {
    return listed.headMap(id).descendingMap().values().stream();
  }

  public int publicCount() {
    return listed.size();
  }

  /** Files a table under the match that it now shows, and under that match's tokens. */
  void file(Table table, @Nullable Match before, Match now) {
    if (before != null && before.header().equals(now.header())) {
      return;
    }
    byMatch.put(now.id(), table);
    List<String> tokens = tokensOf(now);
    tokens.forEach(hash -> byToken.put(hash, table));
    // Last, since whoever finds the table here goes on to ask for its match.
    byId.put(table.id(), table);
    if (!now.plan().isPrivate()) {
      listed.put(table.id(), table);
    }
    if (before != null) {
      tokensOf(before).stream()
          .filter(hash -> !tokens.contains(hash))
          .forEach(hash -> byToken.remove(hash, table));
      if (before.id() != now.id()) {
        byMatch.remove(before.id());
      }
    }
  }

  void remove(Table table) {
    Match match = table.snapshot().match();
    byId.remove(table.id());
    listed.remove(table.id());
    byMatch.remove(match.id());
    // A rematch or the next round may have the same tokens by now.
    tokensOf(match).forEach(hash -> byToken.remove(hash, table));
  }

  private static List<String> tokensOf(Match match) {
    return Stream.concat(
            match.seats().stream().flatMap(player -> Stream.ofNullable(player.tokenHash())),
            match.plan().watchToken().map(Tokens::hash).stream())
        .toList();
  }
}
