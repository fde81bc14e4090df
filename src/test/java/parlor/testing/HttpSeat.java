package parlor.testing;

import com.fasterxml.jackson.databind.JsonNode;
import parlor.base.Json;

/** A seat that is played through the table API. The token may be null, for a spectator. */
public record HttpSeat(Http http, String table, int match, int seat, String token, JsonNode reply) {
  /** Posts this to {@code /api/games}. Single quotes stand for double ones. */
  public static HttpSeat create(Http http, String body) {
    return of(http, http.post("/api/games", null, body.replace('\'', '"')).expect(200));
  }

  /**
   * Zoë's seat in a match that she gave up after its first turn. Her opponent is a person, as a
   * house bot with lucky dice can win while she has to pass.
   */
  public static HttpSeat forfeitedAfterOneTurn(Http http, String game) {
    HttpSeat zoe = create(http, "{'game':'" + game + "','name':'Zoë','seats':['open','open']}");
    HttpSeat bo = zoe.invite(1, "Bo");
    long deadline = System.nanoTime() + Http.PATIENCE.toNanos();
    for (HttpSeat next = zoe; System.nanoTime() < deadline; next = next.seat == 0 ? bo : zoe) {
      Http.Answer question = next.get("/pending?seat=" + next.seat);
      if (question.status() == 200) {
        next.answer(question.json(), "'choices':[0]").expect(204);
        zoe.post("/forfeit", null).expect(204);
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
