package parlor.store.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jdbi.v3.core.Handle;
import parlor.base.Names;
import parlor.match.Header;
import parlor.match.Player;
import parlor.match.record.Archive;

/**
 * Finds public matches by the words of a player's name, in a full-text index. SQLite's own
 * tokenizer would keep ø, ł and ß, and take a Chinese name for one word, so the words are made
 * here. The index holds them: to make them otherwise takes a migration.
 */
public final class NameSearch {
  /** A row's id is this many times its match's, plus its seat. */
  private static final int SEATS = 64;

  /** Each word is a list to be read, so a search goes by its first few. */
  private static final int MAX_WORDS = 8;

  /** The seats of hidden players are passed over, and there may be any number of them. */
  private static final int MAX_SEATS_READ = 100_000;

  /** Accents, the vowel points of Hebrew and Arabic, and joiners. */
  private static final Pattern OPTIONAL_MARKS =
      Pattern.compile("[\u0300-\u036f\u0591-\u05c7\u0640\u064b-\u065f\u0670\u200c\u200d]");

  /** Letters that Unicode does not take apart, and what people type for them. */
  private static final String[] SPECIAL = "ø ł đ ð ħ ŧ ŋ ə þ æ œ ß ς".split(" ");

  private static final String[] TYPED = "o l d d h t n e th ae oe ss σ".split(" ");

  /** Scripts that put no space in a name. Each of their characters is a word. */
  private static final String UNSPACED =
      "\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsHangul}\\p{IsThai}\\p{IsLao}\\p{IsKhmer}";

  private static final Pattern WORD =
      Pattern.compile("[" + UNSPACED + "]|[\\p{L}\\p{M}\\p{N}&&[^" + UNSPACED + "]]+");

  private NameSearch() {}

  /**
   * What the index holds for a seat. O'Brien is found by brien and obrien, and so with a hyphen.
   */
  public static String indexed(String name, String game) {
    String plain = plain(name);
    return Stream.of(
            words(plain), words(StringUtils.replaceChars(plain, "'-", "")), List.of(code(game)))
        .flatMap(List::stream)
        .distinct()
        .collect(Collectors.joining(" "));
  }

  private static String plain(String name) {
    String apart = Normalizer.normalize(Names.fold(name), Normalizer.Form.NFKD);
    String bare = OPTIONAL_MARKS.matcher(apart).replaceAll("").replace('\u02bc', '\'');
    return StringUtils.replaceEach(Names.fold(bare), SPECIAL, TYPED);
  }

  /** A name such as "..." has none, and stands for itself. */
  private static List<String> words(String plain) {
    List<String> words = WORD.matcher(plain).results().map(MatchResult::group).toList();
    return words.isEmpty() ? List.of("_" + code(plain) + "_") : words;
  }

  /** Any text as one word that no name has. */
  private static String code(String text) {
    return "_" + HexFormat.of().formatHex(text.getBytes(UTF_8));
  }

  static void add(Statements sql, Header header) throws SQLException {
    List<Player> seats = header.plan().seats();
    for (int seat = 0; seat < seats.size(); seat++) {
      Player player = seats.get(seat);
      sql.run(
          "INSERT INTO unindexed_words (id, words, name, player) VALUES (?, ?, ?, ?)",
          SEATS * header.id() + seat,
          indexed(player.name(), header.plan().game()),
          player.name(),
          player.historyKey());
    }
  }

  /** The ids of the matches, newest first. */
  static List<Long> find(Handle handle, Archive.NameQuery query) {
    // Each term in the index's syntax, and as the text of a row that is not indexed yet has it. No
    // word holds a quote, so none can leave its own.
    Map<String, String> terms = new HashMap<>();
    words(plain(query.text())).stream()
        .distinct()
        .limit(MAX_WORDS)
        .forEach(word -> terms.put("\"" + word + "\"*", " " + word));
    if (query.game() != null) {
      terms.put("\"" + code(query.game()) + "\"", " " + code(query.game()) + " ");
    }
    long before = SEATS * Math.min(query.before(), Long.MAX_VALUE / SEATS);
    List<Object> values = new ArrayList<>(terms.values());
    values.addAll(List.of(before, String.join(" AND ", terms.keySet()), before, MAX_SEATS_READ));
    return handle
        .select(
            "SELECT id, name FROM unindexed_words WHERE "
                + "instr(' ' || words || ' ', ?) AND ".repeat(terms.size())
                + "id < ? UNION ALL"
                + " SELECT rowid, name FROM player_words WHERE player_words MATCH ? AND rowid < ?"
                + " ORDER BY id DESC LIMIT ?",
            values.toArray())
        .scanResultSet(
            (rows, context) -> {
              try (context) {
                return firstShown(rows.get(), query);
              }
            });
  }

  private static List<Long> firstShown(ResultSet rows, Archive.NameQuery query)
      throws SQLException {
    Set<Long> matches = new LinkedHashSet<>();
    while (matches.size() < query.limit() && rows.next()) {
      if (!query.hiddenNames().isHidden(rows.getString(2))) {
        matches.add(rows.getLong(1) / SEATS);
      }
    }
    return List.copyOf(matches);
  }
}
