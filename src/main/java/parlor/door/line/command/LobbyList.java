package parlor.door.line.command;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import parlor.base.Json;
import parlor.bots.house.HouseBots;
import parlor.door.line.feed.TextScreen;
import parlor.door.line.session.LineContext;
import parlor.door.line.wire.Answer;
import parlor.game.Game;
import parlor.game.GameInfo;
import parlor.match.Ids;
import parlor.match.Match;
import parlor.table.message.TableSnapshot;

/** The answer to {@code lobby.list}. */
record LobbyList(LineContext context) {
  private static final int MAX_MATCHES = 50;
  private static final int MAX_MATCHES_IN_TEXT = 10;

  /** How many of the newest tables are looked through, so that the cost does not grow with them. */
  private static final int MAX_TABLES_SEEN = 2_000;

  Answer answer() {
    ObjectNode data = Json.object();
    List<String> text = new ArrayList<>();
    listGames(data.putArray("games"), text);
    listMatches(data.putArray("matches"), text);
    return new Answer(data, text);
  }

  private void listGames(ArrayNode games, List<String> text) {
    for (Game<?> game : context.catalog().games()) {
      GameInfo info = game.info();
      int waiting = context.queues().waitingFor(info.id());
      List<String> bots = HouseBots.names(context.catalog(), game);
      ObjectNode listed =
          games
              .addObject()
              .put("game", info.id())
              .put("title", info.title())
              .put("min", info.minSeats())
              .put("max", info.maxSeats())
              .put("waiting", waiting);
      bots.forEach(listed.putArray("bots")::add);
      text.add("%-12s %3s waiting   %s".formatted(info.id(), waiting, String.join(" ", bots)));
    }
  }

  private void listMatches(ArrayNode matches, List<String> text) {
    List<Match> live =
        context
            .play()
            .tables()
            .limit(MAX_TABLES_SEEN)
            .filter(TableSnapshot::isLiveAndPublic)
            .map(TableSnapshot::match)
            .limit(MAX_MATCHES)
            .toList();
    for (Match match : live) {
      String id = Ids.match(match.id());
      ObjectNode listed =
          matches
              .addObject()
              .put("id", id)
              .put("game", match.plan().game())
              .put("table", Ids.table(match.header().table()));
      match.names().forEach(listed.putArray("players")::add);
      if (matches.size() <= MAX_MATCHES_IN_TEXT) {
        text.addAll(
            TextScreen.wrapped(
                id + " is " + match.plan().game() + ": " + String.join(", ", match.names())));
      }
    }
    if (!live.isEmpty()) {
      text.add("To watch one:");
      text.add(TextScreen.toType("REQ 1 " + Ids.match(live.get(0).id()) + " game.watch"));
    }
  }
}
