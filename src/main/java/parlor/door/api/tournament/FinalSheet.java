package parlor.door.api.tournament;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import parlor.account.Account;
import parlor.account.Accounts;
import parlor.base.Json;
import parlor.door.json.Csv;
import parlor.door.json.TournamentJson;
import parlor.game.Catalog;
import parlor.game.Game;
import parlor.net.http.Reply;
import parlor.rating.Rating;
import parlor.rating.Ratings;
import parlor.tournament.service.GroupResults;

/** A group's results as a spreadsheet, with a row for each member, built a column at a time. */
final class FinalSheet {
  private static final String TOTAL = "total";

  private final Accounts accounts;
  private final List<Account> members;
  private final List<String> columns = new ArrayList<>();
  private final List<ObjectNode> rows;

  FinalSheet(Accounts accounts, List<Account> members) {
    this.accounts = accounts;
    this.members = members;
    rows = members.stream().map(member -> Json.object()).toList();
    add("name", member -> Optional.of(new TextNode(accounts.hiddenNames().shown(member.name()))));
    add(
        "email",
        member -> Optional.ofNullable(requireNonNull(member.member()).email()).map(TextNode::new));
  }

  FinalSheet withTournaments(List<GroupResults.Scores> tournaments) {
    for (GroupResults.Scores scores : tournaments) {
      add(
          scores.name().equals(TOTAL) ? TOTAL + " (tournament)" : scores.name(),
          member ->
              Optional.ofNullable(scores.points().get(member.id())).map(TournamentJson::number));
    }
    add(
        TOTAL,
        member ->
            Optional.of(
                TournamentJson.number(
                    tournaments.stream()
                        .mapToDouble(scores -> scores.points().getOrDefault(member.id(), 0.0))
                        .sum())));
    return this;
  }

  /** Of each member's most played bot: by the highest, a new bot would be a free second try. */
  FinalSheet withLadders(Catalog catalog, Ratings ratings) {
    for (Game<?> game : catalog.games()) {
      String id = game.info().id();
      Function<Account, Optional<Rating>> mostPlayed =
          member ->
              accounts.bots().of(member.id()).stream()
                  .map(bot -> ratings.of(id, bot.id()))
                  .filter(rating -> rating.games() > 0)
                  .max(
                      Comparator.comparingInt(Rating::games)
                          .thenComparingDouble(rating -> rating.glicko().rating()));
      if (members.stream().map(mostPlayed).anyMatch(Optional::isPresent)) {
        add(
            id + " rating",
            member ->
                mostPlayed
                    .apply(member)
                    .map(own -> new LongNode(Math.round(own.glicko().rating()))));
        add(
            id + " rated matches",
            member -> mostPlayed.apply(member).map(own -> new IntNode(own.games())));
      }
    }
    return this;
  }

  /** A heading that is taken gets a number, as in "Weekly (2)". */
  private void add(String heading, Function<Account, Optional<JsonNode>> cell) {
    String column = heading;
    for (int number = 2; columns.contains(column); number++) {
      column = heading + " (" + number + ")";
    }
    columns.add(column);
    for (int row = 0; row < rows.size(); row++) {
      rows.get(row).set(column, cell.apply(members.get(row)).orElse(new TextNode("")));
    }
  }

  Reply download() {
    return Csv.download("results.csv", columns, rows.stream()).with("Cache-Control", "no-store");
  }
}
