package parlor.store.sqlite;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import parlor.base.Json;
import parlor.store.sql.SqlDialect;

/** A list is JSON, and words are in a full-text index. */
final class SqliteDialect implements SqlDialect {
  @Override
  public String inList() {
    return " IN (SELECT value FROM json_each(?))";
  }

  @Override
  public String inResult(String query) {
    return " IN (" + query + ")";
  }

  @Override
  public Object list(Object array) {
    return Json.tree(array).toString();
  }

  @Override
  public String holds(String blobColumn) {
    return "instr(" + blobColumn + ", ?)";
  }

  @Override
  public String newWordsTable() {
    return "unindexed_words";
  }

  @Override
  public Select seatsWith(List<String> prefixes, List<String> words, long beforeId, int limit) {
    List<Object> values = new ArrayList<>();
    prefixes.forEach(prefix -> values.add(" " + prefix));
    words.forEach(word -> values.add(" " + word + " "));
    String unindexed = "instr(' ' || words || ' ', ?) AND ".repeat(values.size());
    String terms =
        Stream.concat(
                prefixes.stream().map(prefix -> "\"" + prefix + "\"*"),
                words.stream().map(word -> "\"" + word + "\""))
            .collect(Collectors.joining(" AND "));
    values.addAll(List.of(beforeId, terms, beforeId, limit));
    return new Select(
        "SELECT id, name FROM unindexed_words WHERE "
            + unindexed
            + "id < ? UNION ALL"
            + " SELECT rowid, name FROM player_words WHERE player_words MATCH ? AND rowid < ?"
            + " ORDER BY id DESC LIMIT ?",
        values);
  }
}
