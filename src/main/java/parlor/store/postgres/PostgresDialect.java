package parlor.store.postgres;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import parlor.store.sql.SqlDialect;

/** A list is an array, and words are in an inverted index. */
final class PostgresDialect implements SqlDialect {
  @Override
  public String inList() {
    return " = ANY (?)";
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
                prefixes.stream().map(prefix -> "'" + prefix + "':*"),
                words.stream().map(word -> "'" + word + "'"))
            .collect(Collectors.joining(" & "));
    return new Select(
        "SELECT id, name FROM player_words"
            + " WHERE array_to_tsvector(string_to_array(words, ' ')) @@ CAST(? AS tsquery)"
            + " AND id < ? ORDER BY id DESC LIMIT ?",
        List.of(terms, beforeId, limit));
  }
}
