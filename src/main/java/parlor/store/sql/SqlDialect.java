package parlor.store.sql;

import java.util.List;

/** The few pieces of SQL that differ between databases. */
public interface SqlDialect {
  /** A query with its values. */
  record Select(String sql, List<Object> values) {}

  /** Follows a column: its value is in a {@link #list}. */
  String inList();

  /** Follows a column with an index, in which each of a query's few values is looked up. */
  String inResult(String query);

  /** An array of numbers or strings, as one value. */
  Object list(Object array);

  /** A condition with one value: the blob holds those bytes. */
  String holds(String blobColumn);

  /** The table that takes the words of a new seat. */
  String newWordsTable();

  /**
   * The id and name of the seats that have a word for each prefix, and each of the whole words.
   * Highest id first. No word holds a quote or a backslash.
   */
  Select seatsWith(List<String> prefixes, List<String> words, long beforeId, int limit);
}
