package parlor.testing;

import static org.awaitility.Awaitility.await;
import static parlor.base.AddressQuota.NO_ADDRESS;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import parlor.account.Accounts;
import parlor.account.BotAccounts;
import parlor.base.Json;
import parlor.base.Tokens;
import parlor.match.Ids;
import parlor.match.Match;

/** One tournament on a {@link TestServer}, driven over HTTP by its organiser. */
public record Cup(TestServer server, String organiser, String id, String code) {
  public static Accounts.Issued person(TestServer server) {
    return server.signUp("P" + Tokens.randomHex(6));
  }

  public static Accounts.Issued bot(TestServer server, String... games) {
    return server
        .services()
        .accounts()
        .bots()
        .register(
            "club",
            "b" + Tokens.randomHex(6),
            new BotAccounts.SignUp(List.of(games), NO_ADDRESS, null))
        .join();
  }

  /** A round robin of tic-tac-toe, but for these fields, which are JSON with single quotes. */
  public static String body(String fields) {
    return Json.object()
        .put("name", "Cup")
        .put("game", "tic-tac-toe")
        .put("format", "round-robin")
        .setAll(Json.object("{" + fields.replace('\'', '"') + "}"))
        .toString();
  }

  public static Cup create(TestServer server, String fields) {
    String organiser = person(server).token();
    JsonNode made = server.http().post("/api/tournaments", organiser, body(fields)).expect(201);
    return new Cup(server, organiser, made.path("id").asText(), made.path("code").asText());
  }

  public String path() {
    return "/api/tournaments/" + id;
  }

  public Http.Answer post(String verb, String token, String body) {
    return server
        .http()
        .post(path() + "/" + verb, token, body == null ? null : body.replace('\'', '"'));
  }

  public Cup order(String verb) {
    post(verb, organiser, null).expect(204);
    return this;
  }

  /** Gives the entrant's token. */
  public String guest(String name) {
    return post("join", null, "{'name': '" + name + "'}").expect(200).path("token").asText();
  }

  public Cup enter(Accounts.Issued... entrants) {
    for (Accounts.Issued entrant : entrants) {
      post("join", entrant.token(), null).expect(204);
    }
    return this;
  }

  public JsonNode get() {
    Http.Answer shown = server.http().get(path());
    // A private one opens to its organiser.
    return (shown.status() == 401 ? server.http().get(path(), organiser) : shown).expect(200);
  }

  public JsonNode until(Predicate<JsonNode> reached) {
    return await()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(5))
        .atMost(Http.PATIENCE)
        .until(this::get, reached);
  }

  public JsonNode finished() {
    return until(shown -> shown.path("state").asText().equals("finished"));
  }

  public static List<JsonNode> matches(JsonNode shown) {
    return shown
        .path("pairings")
        .valueStream()
        .flatMap(pairing -> pairing.path("matches").valueStream())
        .toList();
  }

  private List<TestTable> tables(JsonNode shown) {
    return matches(shown).stream()
        .filter(match -> match.path("state").asText().equals("live"))
        .map(match -> server.table(Ids.parseTable(match.path("table").asText())))
        .filter(table -> Play.match(table).isLive())
        .toList();
  }

  /** Waits until just so many of its matches are being played. */
  public List<TestTable> live(int count) {
    return tables(until(shown -> tables(shown).size() == count));
  }

  /** Has each of its matches played in some way, up to the end. */
  public JsonNode playOut(Consumer<TestTable> play) {
    return until(
        shown -> {
          tables(shown).forEach(play);
          return shown.path("state").asText().equals("finished");
        });
  }

  /** Plays tic-tac-toe to a win for seat 0. */
  public static void firstWins(TestTable table) {
    Play.moves(table, 0, 3, 1, 4, 2);
  }

  /** Has these players, who are all that are still in a match, give it up from the last on. */
  public static void placeInOrder(TestTable table, String... bestFirst) {
    for (int place = bestFirst.length - 1; place > 0; place--) {
      Match match = Play.until(table, now -> !now.questions().isEmpty());
      table.forfeit(match.id(), match.names().indexOf(bestFirst[place])).join();
    }
  }

  /** Each line as {@code name points wins-draws-losses}. */
  public static List<String> standings(JsonNode shown) {
    return shown
        .path("standings")
        .valueStream()
        .map(
            row ->
                row.path("player").asText()
                    + " "
                    + row.path("points")
                    + " "
                    + row.path("wins")
                    + "-"
                    + row.path("draws")
                    + "-"
                    + row.path("losses"))
        .toList();
  }
}
