package parlor.door.api.tournament;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import parlor.testing.Cup;
import parlor.testing.Http;
import parlor.testing.OwnServerCase;

/** A server of each test's own, and the steps that tests of tournaments' routes share. */
abstract class TournamentRig extends OwnServerCase {

  static void refused(Http.Answer answer, int status, String cause) {
    assertThat(answer.expect(status).path("message").asText()).contains(cause);
  }

  static String player(String name) {
    return "{'player': '" + name + "'}";
  }

  static List<String> players(JsonNode list) {
    return list.findValuesAsText("player");
  }

  static String projectorToken(JsonNode shown) {
    return shown.path("projector_url").asText().split("#token=", 2)[1];
  }

  Http.Answer get(String path, String token) {
    return server.http().get(path, token);
  }

  JsonNode seen(Cup cup, String token) {
    return get(cup.path(), token).expect(200);
  }

  String status(Cup cup, String token) {
    return seen(cup, token).at("/you/status").asText();
  }

  Cup cup(String organiser, String fields) {
    JsonNode made = server.http().post("/api/tournaments", organiser, Cup.body(fields)).expect(201);
    return new Cup(server, organiser, made.path("id").asText(), made.path("code").asText());
  }

  /** The token of {@code club/<name>}, which belongs to the owner if there is one. */
  String bot(String owner, String name) {
    return bot(owner, name, "tic-tac-toe");
  }

  String bot(String owner, String name, String game) {
    String body =
        "{\"team\": \"club\", \"name\": \"%s\", \"games\": [\"%s\"]}".formatted(name, game);
    return server.http().post("/bot/register", owner, body).expect(201).path("token").asText();
  }

  void delete(String token) {
    server.http().send("DELETE", "/api/me", token, null).expect(204);
  }
}
