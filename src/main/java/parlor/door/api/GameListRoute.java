package parlor.door.api;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import parlor.base.Json;
import parlor.bots.house.HouseBots;
import parlor.game.Catalog;
import parlor.game.Game;
import parlor.game.GameInfo;
import parlor.game.Referee;
import parlor.game.display.Presentation;
import parlor.game.display.RulesText;
import parlor.net.http.Reply;
import parlor.net.http.Routes;

/** Lists the games, with their rules and house bots. */
record GameListRoute(Catalog catalog, Map<String, String> boardUrls) {
  /** All that a game's entry in the list is made from. A program's may change. */
  private record ListedGame(
      Referee referee,
      GameInfo info,
      Presentation presentation,
      List<String> bots,
      Optional<String> error) {}

  void addTo(Routes.Group routes) {
    LoadingCache<List<ListedGame>, Reply> games =
        Caffeine.newBuilder()
            .maximumSize(2)
            .executor(Runnable::run)
            .build(all -> Reply.json(200, all.stream().map(this::describe).toList()));
    routes
        .serving(Routes.Audience.ANYONE)
        .get(
            "/api/games",
            request -> games.get(catalog.referees().stream().map(this::listed).toList()).now());
  }

  private ListedGame listed(Referee referee) {
    Game<?> game = referee.game();
    return new ListedGame(
        referee, game.info(), game.presentation(), HouseBots.names(catalog, game), referee.error());
  }

  private ObjectNode describe(ListedGame game) {
    GameInfo info = game.info();
    ObjectNode json = Json.object().put("id", info.id()).put("title", info.title());
    json.putObject("seats").put("min", info.minSeats()).put("max", info.maxSeats());
    ArrayNode actions = json.putArray("actions");
    info.actions()
        .forEach(one -> actions.addObject().put("type", one.type()).set("example", one.example()));
    game.bots().forEach(json.putArray("house_bots")::add);
    if (game.referee().reloads()) {
      json.putObject("reload").put("error", game.error().orElse(null));
    }
    Presentation presentation = game.presentation();
    RulesText rules = presentation.rules();
    json.put("rules", rules.markdown()).put("rules_html", rules.html());
    json.putPOJO("sides", presentation.sides())
        .putPOJO("endings", new TreeMap<>(presentation.endings()));
    if (boardUrls.containsKey(info.id())) {
      json.put("board_url", boardUrls.get(info.id()));
    }
    if (presentation.sample() != null) {
      json.set("sample", presentation.sample());
    }
    return json;
  }
}
