package parlor.door.api.lobby;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import parlor.door.WithServer;
import parlor.testing.BotClient;
import parlor.testing.Http;

/** A server, and short ways to ask the lobby's routes. Single quotes stand for double ones. */
abstract class LobbyCase extends WithServer {
  static final String KEY = "'retry_key':'6d1f0c9a7b3e4f52a8c0'";

  Http.Answer post(String path, String token, String body) {
    return http.post(path, token, body == null ? null : body.replace('\'', '"'));
  }

  JsonNode activity(String token) {
    return http.get("/api/activity", token).expect(200);
  }

  List<String> tablesOf(String token) {
    return activity(token).path("matches").findValuesAsText("table");
  }

  List<String> offersOf(String token) {
    return activity(token).path("offers").findValuesAsText("state");
  }

  JsonNode detail(String table, String token) {
    return http.get("/api/tables/" + table, token).expect(200);
  }

  BotClient openBot(String game) {
    BotClient bot = BotClient.registered(http, "acme", "rook", game);
    bot.post("/bot/open-to-humans").expect(200);
    return bot;
  }
}
