package parlor.store.postgres;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import parlor.store.sql.SqlDialect;

/** A list is an array, and words are in an inverted index. */
final class PostgresDialect implements SqlDialect {
  /** A query refuses a word of over 2,046 bytes. No name or game has one as long as this. */
  private static final int MAX_WORD_CHARS = 600;

  /**
   * A common word fills its page from the latest seats, and the index finds all of a rarer one's.
   * Left to itself, the planner reads backwards through every seat for a word that used to be
   * common. {@code id + 0} keeps it from that.
   */
  private static final String SEATS_WITH =
      """
      WITH latest AS MATERIALIZED (
        SELECT id, name FROM (SELECT * FROM player_words WHERE id < ? ORDER BY id DESC LIMIT 4096) seats
        WHERE %1$s ORDER BY id DESC LIMIT ?)
      SELECT id, name FROM latest
      UNION (
        SELECT id, name FROM player_words
        WHERE (SELECT count(*) FROM latest) < ? AND id + 0 < ? AND %1$s ORDER BY id + 0 DESC LIMIT ?)
      ORDER BY id DESC LIMIT ?"""
          .formatted("array_to_tsvector(string_to_array(words, ' ')) @@ CAST(? AS tsquery)");

  @Override
  public String inList() {
    return " = ANY (?)";
  }

  /** IN makes a join, which reads the whole index if the statistics are missing or old. */
  @Override
  public String inResult(String query) {
    return " = ANY (ARRAY(" + query + "))";
  }

  @Override
  public Object list(Object array) {
    return array;
  }

  @Override
  public String holds(String blobColumn) {
    return "position(? IN " + blobColumn + ") > 0";
  }

  @Override
  public String newWordsTable() {
    return "player_words";
  }

  @Override
  public Select seatsWith(List<String> prefixes, List<String> words, long beforeId, int limit) {
    String terms =
        Stream.concat(
                prefixes.stream().map(prefix -> quoted(prefix) + ":*"),
                words.stream().map(PostgresDialect::quoted))
            .collect(Collectors.joining(" & "));
    return new Select(
        SEATS_WITH, List.of(beforeId, terms, limit, limit, beforeId, terms, limit, limit));
  }

  private static String quoted(String word) {
    return "'" + StringUtils.left(word, MAX_WORD_CHARS) + "'";
  }
}
