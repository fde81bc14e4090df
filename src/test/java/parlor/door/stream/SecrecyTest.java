package parlor.door.stream;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import parlor.base.AddressQuota;
import parlor.door.WithServer;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.match.TimeControl;
import parlor.testing.Http;
import parlor.testing.HttpSeat;
import parlor.testing.Sse;
import parlor.testing.Sse.Message;
import parlor.testing.TestTable;

/** Private tables, and the secrets of public ones. */
class SecrecyTest extends WithServer {
  /** Every route that takes a table or a match, with good requests and bad. */
  private List<String> everyAnswer(Sse sse, String table, String id, String token) {
    String match = "/api/tables/" + table + "/matches/1";
    String move = "{\"seq\": 0, \"player\": 0, \"choices\": [0]}";
    List<Http.Answer> answers = new ArrayList<>();
    for (String path :
        List.of(
            "/api/tables/" + table,
            "/api/tables/" + table + "/matches",
            "/api/matches/" + id,
            match + "/view",
            match + "/view?seat=0",
            match + "/view?seq=99",
            match + "/view?seq=x",
            match + "/view?reveal=true",
            match + "/events?since=99",
            match + "/events?seat=x",
            match + "/pending?seat=0",
            match + "/pending",
            match + "/intent",
            match + "0/view")) {
      answers.add(http.get(path, token));
    }
    for (String route : List.of("/intent", "/forfeit", "/undo")) {
      answers.add(http.post(match + route, token, move));
      answers.add(http.post(match + route, token, "{"));
    }
    answers.add(sse.subscribe(table, "focus", token));
    answers.add(sse.subscribe(table, "overview", token));
    answers.add(sse.unsubscribe(table));
    assertThat(answers).allMatch(answer -> answer.status() >= 400);
    return answers.stream()
        .map(
            answer -> {
              Map<String, List<String>> headers = new TreeMap<>(answer.headers().map());
              headers.keySet().removeIf("date"::equalsIgnoreCase);
              return answer.status() + " " + headers + " " + answer.text();
            })
        .toList();
  }

  @Test
  void aPrivateTableAndAMissingOneGiveTheSameBytes() {
    HttpSeat ann = create("{'game':'connect4','name':'Ann'}");
    HttpSeat other = create("{'game':'connect4'}");
    List<String> tokens = Arrays.asList(null, "guess", other.token(), account("Eve"));
    Sse sse = open();
    Runnable compare =
        () -> {
          for (String token : tokens) {
            assertThat(everyAnswer(sse, ann.table(), ann.id(), token))
                .isEqualTo(everyAnswer(sse, "t99", "m99", token));
          }
        };
    compare.run();
    ann.post("/forfeit", null).expect(204);
    compare.run();
    server.advance(GRACE);
    compare.run();
    assertThat(http.get("/api/matches?player=Ann").expect(200)).isEmpty();
    http.get("/api/matches/" + ann.id(), ann.token()).expect(200);
    assertThat(http.get("/api/tables/t1/matches", ann.token()).expect(200)).hasSize(1);
  }

  @Test
  void aPrivateTableIsListedAndStreamedOnlyForItsTokens() {
    Sse stranger = open().overview("*");
    HttpSeat ann = create("{'game':'connect4'}");
    assertThat(open().hello().body().path("total").asInt()).isZero();
    assertThat(http.get("/api/tables").json()).isEmpty();
    List<Sse> entitled = new ArrayList<>();
    for (String token : List.of(ann.token(), ann.reply().path("watch").asText())) {
      assertThat(ids(http.get("/api/tables", token).json())).containsExactly("t1");
      Sse byStream = open(token).overview("*");
      assertThat(ids(byStream.hello().body().path("tables"))).containsExactly("t1");
      assertThat(byStream.hello().body().path("total").asInt()).isEqualTo(1);
      Sse byStar = open();
      byStar.subscribe("*", "overview", token).expect(204);
      Sse byTable = open();
      byTable.subscribe("t1", "overview", token).expect(204);
      Collections.addAll(entitled, byStream, byStar, byTable, open(token).overview("t1"));
    }
    server.advance(FLUSH);
    entitled.forEach(sse -> assertThat(sse.expect("widget").table()).isEqualTo("t1"));
    ann.post("/forfeit", null).expect(204);
    entitled.forEach(sse -> sse.expect("match_end"));
    server.advance(GRACE);
    pair("connect4");
    assertThat(stranger.expect("match_start").table()).isEqualTo("t2");
  }

  @Test
  void anAccountsStarCoversItsPrivateTablesPresentAndFuture() {
    String token = account("Ann");
    http.post("/api/games", token, "{\"game\": \"connect4\"}").expect(200);
    server.advance(Duration.ZERO);
    Sse sse = open(token).overview("*");
    assertThat(ids(sse.hello().body().path("tables"))).containsExactly("t1");
    server.advance(FLUSH);
    sse.expect("widget");
    create("{'game':'connect4'}");
    http.post("/api/games", token, "{\"game\": \"connect4\"}").expect(200);
    assertThat(sse.expect("match_start").table()).isEqualTo("t3");
    sse.focus("t3").expect("snapshot");
    sse.subscribe("t2", "focus", null).expect(404);
  }

  @Test
  void aWatchTokenOrAnInviteGivesNoSeat() {
    HttpSeat ann = create("{'game':'battleship','seats':['open','open']}");
    String invite = ann.reply().at("/invites/1").asText();
    as(invite, ann).get("/view").expect(404);
    assertThat(open(invite).hello().body().path("tables")).isEmpty();
    ann.invite(1, "Ben");
    HttpSeat watcher = as(ann.reply().path("watch").asText(), ann);
    assertThat(watcher.get("/view").expect(200).path("visibility").asText()).isEqualTo("public");
    for (String route : List.of("/view?seat=0", "/events?seat=0", "/pending?seat=0")) {
      refused(watcher.get(route), 403, "forbidden");
    }
    for (String route : List.of("/intent", "/forfeit", "/undo")) {
      refused(watcher.post(route, "{'seq':0,'player':0,'choices':[0]}"), 403, "forbidden");
    }
  }

  @ParameterizedTest
  @CsvSource({"battleship, 2, ships", "liars-dice, 3, dice"})
  void nothingSecretShowsWhileAMatchIsLive(String game, int seats, String secret) {
    String bots = ",'house/random'".repeat(seats - 2);
    HttpSeat ann =
        create("{'game':'" + game + "','private':false,'seats':['open','open'" + bots + "]}");
    Sse sse = open().focus(ann.table()).overview("*");
    HttpSeat ben = ann.invite(1, "Ben");
    String first =
        secret.equals("dice")
            ? "{'type':'bid','count':1,'face':2}"
            : "{'type':'place_fleet','random':true}";
    ann.act(first);
    if (!secret.equals("dice")) {
      ben.act(first);
      ann.act("{'type':'move','move':'A1'}");
    }
    server.advance(FLUSH);

    List<JsonNode> shown =
        new ArrayList<>(sse.through("widget").stream().map(Message::data).toList());
    Sse late = open().focus(ann.table());
    Collections.addAll(shown, late.hello().data(), late.expect("snapshot").data());
    HttpSeat spectator = as(null, ann);
    for (int seq = 0; seq <= spectator.get("/events").json().size(); seq++) {
      shown.add(spectator.get("/view?seq=" + seq).expect(200));
      shown.add(spectator.get("/events?since=" + seq).expect(200));
    }
    for (String path :
        List.of("/api/tables", "/api/tables/t1", "/api/tables/t1/matches", "/api/matches")) {
      shown.add(http.get(path).expect(200));
    }
    shown.add(http.get("/api/matches/m1", ann.token()).expect(409));
    shown.add(ann.get("/view?reveal=true").expect(409));
    shown.add(ann.get("/events?reveal=true&seat=0").expect(409));
    assertThat(shown).allSatisfy(json -> assertThat(secrets(json, secret)).as("%s", json).isZero());
    assertThat(secrets(ann.get("/events?seat=0").expect(200), secret)).isEqualTo(1);
    assertThat(secrets(ann.get("/view?seat=0").expect(200), secret)).isEqualTo(1);
    assertThat(http.get("/api/tables/t1/matches").json().at("/0/head").isNull()).isTrue();

    table("t1").abort().join();
    JsonNode record = http.get("/api/matches/m1").expect(200);
    assertThat(shown.toString())
        .doesNotContain(record.path("seed").asText(), record.path("head").asText());
    assertThat(secrets(record.path("events"), secret)).isEqualTo(seats);
    assertThat(secrets(spectator.get("/events?reveal=true").expect(200), secret)).isEqualTo(seats);
    assertThat(secrets(spectator.get("/view?reveal=true&seq=3").expect(200), secret))
        .isEqualTo(seats);
    assertThat(secrets(spectator.get("/events").expect(200), secret)).isZero();
  }

  /** How many fleets or cups a value shows. */
  private static long secrets(JsonNode json, String field) {
    Pattern one = Pattern.compile(field.equals("dice") ? "\\[[1-6](,[1-6]){4}]" : "carrier");
    return json.findValues(field).stream()
        .flatMap(value -> one.matcher(value.toString()).results())
        .count();
  }

  @Test
  void aMirrorsSeedsWaitForItsPair() {
    Plan plan =
        Plan.of("dicechess", List.of(Player.guest("Ann"), Player.guest("Ben")), TimeControl.NONE);
    List<TestTable> pair = server.openMirrorPair(plan, AddressQuota.NO_ADDRESS).join();
    pair.get(0).forfeit(1, 0).join();
    JsonNode early = http.get("/api/matches/m1").expect(200);
    assertThat(List.of(early.path("seed"), early.path("client_seeds"))).allMatch(JsonNode::isNull);
    pair.get(1).forfeit(2, 0).join();
    assertThat(http.get("/api/matches/m1").json().path("seed").asText()).hasSize(64);
  }
}
