package parlor.store.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.SQLException;
import java.text.Normalizer;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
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
 * Finds public matches by the words of a player's name, in a full-text index. A database's own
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

  static void add(Statements sql, SqlDialect dialect, Header header) throws SQLException {
    String insert =
        "INSERT INTO " + dialect.newWordsTable() + " (id, words, name, player) VALUES (?, ?, ?, ?)";
    List<Player> seats = header.plan().seats();
    for (int seat = 0; seat < seats.size(); seat++) {
      Player player = seats.get(seat);
      sql.append(
          insert,
          SEATS * header.id() + seat,
          indexed(player.name(), header.plan().game()),
          player.name(),
          player.historyKey());
    }
  }

  private record NamedSeat(long id, String name) {}

  /** The ids of the matches, newest first. */
  static long[] find(Handle handle, SqlDialect dialect, Archive.NameQuery query) {
    List<String> prefixes =
        words(plain(query.text())).stream().distinct().limit(MAX_WORDS).toList();
    List<String> game = Stream.ofNullable(query.game()).map(NameSearch::code).toList();
    long before = SEATS * Math.min(query.before(), Long.MAX_VALUE / SEATS);
    Set<Long> matches = new LinkedHashSet<>();
    int page = 2 * query.limit();
    for (int left = MAX_SEATS_READ; left > 0 && matches.size() < query.limit(); page *= 4) {
      SqlDialect.Select select = dialect.seatsWith(prefixes, game, before, Math.min(page, left));
      List<NamedSeat> seats =
          handle
              .select(select.sql(), select.values().toArray())
              .map((row, context) -> new NamedSeat(row.getLong(1), row.getString(2)))
              .list();
      for (NamedSeat seat : seats) {
        before = seat.id();
        if (!query.hiddenNames().isHidden(seat.name())) {
          matches.add(seat.id() / SEATS);
        }
      }
      left = seats.size() < page ? 0 : left - page;
    }
    return matches.stream().limit(query.limit()).mapToLong(Long::longValue).toArray();
  }
}
