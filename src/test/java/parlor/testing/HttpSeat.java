package parlor.testing;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import parlor.base.Json;

/** A seat that is played through the table API. The token may be null, for a spectator. */
public record HttpSeat(Http http, String table, int match, int seat, String token, JsonNode reply) {
  /** Posts this to {@code /api/games}. Single quotes stand for double ones. */
  public static HttpSeat create(Http http, String body) {
    return of(http, http.post("/api/games", null, body.replace('\'', '"')).expect(200));
  }

  /**
   * Zoë's seat in a match that everyone but the last seat gave up after its first turn. All are
   * people, as a house bot with lucky dice can win while she has to pass.
   */
  public static HttpSeat forfeitedAfterOneTurn(Http http, String game, int players) {
    String open = String.join(",", Collections.nCopies(players, "'open'"));
    HttpSeat zoe = create(http, "{'game':'" + game + "','name':'Zoë','seats':[" + open + "]}");
    List<HttpSeat> seats =
        IntStream.range(0, players)
            .mapToObj(at -> at == 0 ? zoe : zoe.invite(at, "P" + at))
            .toList();
    long deadline = System.nanoTime() + Http.PATIENCE.toNanos();
    for (int at = 0; System.nanoTime() < deadline; at = (at + 1) % players) {
      Http.Answer question = seats.get(at).get("/pending?seat=" + at);
      if (question.status() == 200) {
        if (question.json().path("options").isNull()) {
          // This roll has too many turns to list.
          return forfeitedAfterOneTurn(http, game, players);
        }
        seats.get(at).answer(question.json(), "'choices':[0]").expect(204);
        seats.subList(0, players - 1).forEach(seat -> seat.post("/forfeit", null).expect(204));
        return zoe;
      }
    }
    throw new AssertionError("Nobody was asked");
  }

  /** The seat in the reply to a new game or an invite. */
  public static HttpSeat of(Http http, JsonNode reply) {
    return new HttpSeat(
        http,
        reply.path("table").asText(),
        reply.path("match").asInt(),
        reply.path("seat").asInt(),
        reply.path("token").textValue(),
        reply);
  }

  /** Uses this table's invite to a seat. */
  public HttpSeat invite(int otherSeat, String name) {
    String code = reply.path("invites").path(otherSeat).asText();
    String body = Json.object().put("name", name).toString();
    return of(http, http.post("/api/invites/" + code, null, body).expect(200));
  }

  /** The same player in a later match of a series. */
  public HttpSeat in(int laterMatch, int seatThere) {
    return new HttpSeat(http, table, laterMatch, seatThere, token, reply);
  }

  /** The id of the table's first match. */
  public String id() {
    return reply.path("id").asText();
  }

  public String path() {
    return "/api/tables/" + table + "/matches/" + match;
  }

  /** A route under the match, such as {@code /view?seq=1}. */
  public Http.Answer get(String route) {
    return http.get(path() + route, token);
  }

  /** Single quotes stand for double ones. */
  public Http.Answer post(String route, String body) {
    return http.post(path() + route, token, body == null ? null : body.replace('\'', '"'));
  }

  /** Waits until this seat is asked, and gives the question; or null once the match is over. */
  public JsonNode awaitTurn() {
    long deadline = System.nanoTime() + Http.PATIENCE.toNanos();
    while (System.nanoTime() < deadline) {
      Http.Answer question = get("/pending?seat=" + seat);
      if (question.status() == 200) {
        return question.json();
      }
      if (question.expect(409).path("message").asText().contains("over")) {
        return null;
      }
    }
    throw new AssertionError("Seat " + seat + " was never asked");
  }

  /** Plays an action once it is this seat's turn. */
  public void act(String action) {
    answer(awaitTurn(), "'action':" + action).expect(204);
  }

  /** Plays a cell or a column. */
  public void move(int move) {
    act("{'type':'move','move':" + move + "}");
  }

  public Http.Answer answer(JsonNode question, String fields) {
    return post(
        "/intent", "{'seq':" + question.path("seq") + ",'player':" + seat + "," + fields + "}");
  }

  /** Picks the first option until the match is over. */
  public void playOut() {
    for (JsonNode question = awaitTurn(); question != null; question = awaitTurn()) {
      answer(question, "'choices':[0]").expect(204);
    }
  }
}
