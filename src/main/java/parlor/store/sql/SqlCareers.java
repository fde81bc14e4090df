package parlor.store.sql;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jdbi.v3.core.Handle;
import parlor.game.Reason;
import parlor.match.Outcome;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.match.record.Archive;

/** Registered bots' results, counted as matches end, so that a profile never reads its history. */
final class SqlCareers {
  /** The opponents of the rows that are no bot's. A bot's name has a slash in it. */
  private static final String EVERYONE = "everyone";

  private static final String PEOPLE = "people";

  /** A commit's rows may come as one, and no statement may change a row twice. */
  private static final String ADD =
      "WITH results (bot, game, opponent, wins, draws, losses, last_at)"
          + " AS (VALUES (?, ?, ?, ?, ?, ?, ?))"
          + " INSERT INTO careers (bot, game, opponent, wins, draws, losses, last_at)"
          + " SELECT bot, game, opponent, sum(wins), sum(draws), sum(losses), max(last_at)"
          + " FROM results GROUP BY bot, game, opponent"
          + " ON CONFLICT (bot, game, opponent) DO UPDATE SET"
          + " wins = careers.wins + excluded.wins, draws = careers.draws + excluded.draws,"
          + " losses = careers.losses + excluded.losses, last_at = excluded.last_at";

  private SqlCareers() {}

  static void count(Statements sql, Plan plan, Outcome outcome) throws SQLException {
    if (plan.isPrivate() || outcome.reason() == Reason.ABORTED) {
      return;
    }
    for (int seat = 0; seat < plan.seats().size(); seat++) {
      Player bot = plan.seats().get(seat);
      if (bot.kind() == Player.Kind.BOT) {
        count(sql, plan, outcome, seat);
      }
    }
  }

  private static void count(Statements sql, Plan plan, Outcome outcome, int seat)
      throws SQLException {
    Player bot = plan.seats().get(seat);
    Set<String> opponents = new LinkedHashSet<>(List.of(EVERYONE));
    plan.seats().stream()
        .filter(other -> !other.id().equals(bot.id()))
        .forEach(other -> opponents.add(other.isHuman() ? PEOPLE : other.name()));
    String result = outcome.resultFor(seat);
    for (String opponent : opponents) {
      sql.append(
          ADD,
          bot.name(),
          plan.game(),
          opponent,
          result.equals("win") ? 1 : 0,
          result.equals("draw") ? 1 : 0,
          result.equals("loss") ? 1 : 0,
          outcome.endedAt());
    }
  }

  static Archive.Career read(Handle handle, String bot, String game) {
    String columns = "SELECT opponent, wins, draws, losses, last_at FROM careers";
    Archive.Score total =
        handle
            .select(columns + " WHERE bot = ? AND game = ? AND opponent = ?", bot, game, EVERYONE)
            .map((row, context) -> score(row))
            .findOne()
            .orElse(new Archive.Score(0, 0, 0));
    List<Archive.Opponent> opponents =
        handle
            .select(
                columns
                    + " WHERE bot = ? AND game = ? AND opponent <> ? ORDER BY last_at DESC LIMIT ?",
                bot,
                game,
                EVERYONE,
                Archive.Career.MAX_OPPONENTS)
            .map(
                (row, context) ->
                    new Archive.Opponent(
                        row.getString(1).equals(PEOPLE) ? null : row.getString(1),
                        score(row),
                        row.getLong(5)))
            .list();
    return new Archive.Career(total, opponents);
  }

  private static Archive.Score score(ResultSet row) throws SQLException {
    return new Archive.Score(row.getLong(2), row.getLong(3), row.getLong(4));
  }
}
