package parlor.contest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import parlor.base.Json;
import parlor.process.LineReader;

/** A duel as it stands, for a person or a program. */
public final class DuelReport {
  private final DuelOptions options;
  private final DuelTotals totals;
  private final List<DuelBot> sides;

  DuelReport(DuelOptions options, DuelTotals totals, List<DuelBot> sides) {
    this.options = options;
    this.totals = totals;
    this.sides = sides;
  }

  public DuelOptions options() {
    return options;
  }

  public int games() {
    return 2 * totals.pairs().size();
  }

  /** How many there will be in all, if a test's evidence goes on growing as it has. */
  public int expectedGames() {
    Sprt sprt = options.sprt();
    double done = sprt == null ? 0 : Math.min(1, Math.abs(sprt.llr(totals.pairs())) / Sprt.BOUND);
    return 2
        * (int) Math.min(options.pairs(), Math.ceil(Math.max(1, totals.pairs().size()) / done));
  }

  public DuelVerdict verdict() {
    DuelVerdict byGames =
        options.sprt() == null ? DuelVerdict.PLAYED : options.sprt().verdict(totals.pairs());
    boolean decided = byGames == DuelVerdict.PASSED || byGames == DuelVerdict.FAILED;
    return decided || totals.pairs().size() == options.pairs() ? byGames : DuelVerdict.STOPPED;
  }

  /** What fits beside a progress bar. */
  public String brief() {
    String score = format("+%d =%d -%d", totals.wins(), totals.draws(), totals.losses());
    return options.sprt() == null
        ? score + format(" %.1f%%", 100 * totals.pairs().score())
        : score + format(" LLR %+.2f of %.2f", options.sprt().llr(totals.pairs()), Sprt.BOUND);
  }

  public String text() {
    PairResults pairs = totals.pairs();
    List<String> lines = new ArrayList<>();
    lines.add(format("%s: %d games, seed %d", options.game(), games(), options.seed()));
    sides.forEach(side -> lines.add(side.letter() + ": " + LineReader.printable(side.typed())));
    if (games() > 0) {
      lines.add("");
      lines.add(
          format(
              "Score        A won %d, drew %d and lost %d: %.1f%%",
              totals.wins(), totals.draws(), totals.losses(), 100 * pairs.score()));
      lines.add("Pairs        " + pairs.counts() + " gave A 0, 0.5, 1, 1.5 and 2 points");
      lines.add("Elo          " + elo(pairs));
      lines.add(format("Superiority  %.1f%% likely", 100 * pairs.superiority()));
      lines.add("");
      lines.add(row("", side -> sides.get(side).letter()));
      lines.add(row("Losses on time", totals::timeLosses));
      lines.add(row("Refused moves", side -> sides.get(side).refusals()));
      lines.add(row("Mean move", side -> format("%.1f ms", totals.thinking(side).getAverage())));
      lines.add(row("Slowest move", side -> slowest(totals.thinking(side)) + " ms"));
      sides.forEach(side -> side.lastRefusal().ifPresent(lines::add));
    }
    lines.add("");
    lines.add(conclusion());
    return String.join(System.lineSeparator(), lines);
  }

  private static String elo(PairResults pairs) {
    long low = Math.round(Elo.ofScore(pairs.lowScore()));
    long high = Math.round(Elo.ofScore(pairs.highScore()));
    if (pairs.score() == 1) {
      return format("above %+d (95%%); with no point lost, there is no upper end", low);
    }
    if (pairs.score() == 0) {
      return format("below %+d (95%%); with no point won, there is no lower end", high);
    }
    return format("%+d (95%%: %+d to %+d)", Math.round(Elo.ofScore(pairs.score())), low, high);
  }

  private static String row(String title, IntFunction<Object> bySide) {
    return format("%-14s %10s %10s", title, bySide.apply(0), bySide.apply(1));
  }

  private static long slowest(LongSummaryStatistics thinking) {
    return Math.max(0, thinking.getMax());
  }

  private String conclusion() {
    Sprt sprt = options.sprt();
    if (verdict() == DuelVerdict.STOPPED) {
      return "The duel was stopped before its end.";
    }
    if (sprt == null) {
      if (totals.pairs().lowScore() > 0.5) {
        return "A is stronger.";
      }
      return totals.pairs().highScore() < 0.5
          ? "B is stronger."
          : "These games do not tell A and B apart.";
    }
    String low = plain(sprt.elo0());
    String high = plain(sprt.elo1());
    String llr = format(" (LLR %+.2f; it takes %.2f).", sprt.llr(totals.pairs()), Sprt.BOUND);
    return switch (verdict()) {
      case PASSED -> "Passed: A's lead is nearer " + high + " Elo than " + low + llr;
      case FAILED -> "Failed: A's lead is nearer " + low + " Elo than " + high + llr;
      default -> "Undecided: the games ran out" + llr;
    };
  }

  private static String plain(double number) {
    return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
  }

  private static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }

  public ObjectNode json() {
    PairResults pairs = totals.pairs();
    ObjectNode json =
        Json.object()
            .put("game", options.game())
            .put("seed", options.seed())
            .put("verdict", verdict().name().toLowerCase(Locale.ROOT))
            .put("games", games())
            .put("wins", totals.wins())
            .put("draws", totals.draws())
            .put("losses", totals.losses())
            .put("score", rounded(pairs.score(), 4))
            .put("elo", finiteElo(pairs.score()))
            .put("elo_low", finiteElo(pairs.lowScore()))
            .put("elo_high", finiteElo(pairs.highScore()))
            .put("los", rounded(pairs.superiority(), 4));
    pairs.counts().forEach(json.putArray("pairs")::add);
    Sprt sprt = options.sprt();
    json.set(
        "sprt",
        sprt == null
            ? null
            : Json.object()
                .put("elo0", sprt.elo0())
                .put("elo1", sprt.elo1())
                .put("llr", rounded(sprt.llr(pairs), 4))
                .put("bound", rounded(Sprt.BOUND, 4)));
    json.set("a", side(0));
    return json.set("b", side(1));
  }

  private static @Nullable Double finiteElo(double score) {
    return score == 0 || score == 1 ? null : rounded(Elo.ofScore(score), 1);
  }

  private static double rounded(double number, int places) {
    return BigDecimal.valueOf(number).setScale(places, RoundingMode.HALF_EVEN).doubleValue();
  }

  private ObjectNode side(int side) {
    LongSummaryStatistics thinking = totals.thinking(side);
    return Json.object()
        .put("bot", sides.get(side).typed())
        .put("time_losses", totals.timeLosses(side))
        .put("refused_moves", sides.get(side).refusals())
        .put("moves", thinking.getCount())
        .put("mean_move_ms", rounded(thinking.getAverage(), 1))
        .put("slowest_move_ms", slowest(thinking));
  }
}
