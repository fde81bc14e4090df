package parlor.cli.data;

import static org.assertj.core.api.Assertions.assertThat;
import static parlor.base.AddressQuota.NO_ADDRESS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import parlor.account.Accounts;
import parlor.account.BotAccounts;
import parlor.account.BotChange;
import parlor.base.Tokens;
import parlor.cli.Ran;
import parlor.match.Ids;
import parlor.match.Match;
import parlor.testing.BotClient;
import parlor.testing.BotFeed;
import parlor.testing.Cup;
import parlor.testing.HttpSeat;
import parlor.testing.LineClient;
import parlor.testing.Metrics;
import parlor.testing.Play;
import parlor.testing.RawHttp;
import parlor.testing.Sse;
import parlor.testing.TestServer;
import parlor.testing.TestTable;
import parlor.testing.Transport;

/** {@code parlor admin}, and through it {@code /admin}. */
class AdminTest {
  private static final String FOR_TWO =
      "{'game': 'tic-tac-toe', 'seats': ['open', 'open'], 'name': 'Ann'";

  @TempDir Path data;
  private TestServer server;

  @BeforeEach
  void start() {
    server = new TestServer(data, "http.trusted-proxies=127.0.0.1");
  }

  @AfterEach
  void stop() {
    server.close();
  }

  private Ran admin(String... words) {
    return Ran.admin(data, words);
  }

  private String token() throws IOException {
    return Files.readString(data.resolve("admin-token")).strip();
  }

  private static void firstWins(HttpSeat first, HttpSeat second) {
    for (int move : new int[] {0, 3, 1, 4, 2}) {
      (move < 3 ? first : second).move(move);
    }
  }

  @Test
  void listsAndAbortsMatches() throws IOException {
    HttpSeat ann = HttpSeat.create(server.http(), FOR_TWO + "}");
    ann.invite(1, "Zoë B");
    HttpSeat.create(server.http(), FOR_TWO + "}");
    assertThat(admin("matches").said().lines()).hasSize(3);
    assertThat(admin("matches", "--player", "ZOË b").said().lines().skip(1))
        .singleElement()
        .asString()
        .matches("m1 +tic-tac-toe +live +0 +127.0.0.1 +Ann, Zoë B");
    server.http().get("/admin/matches", token()).expect(200);
    server.http().get("/admin", token()).expect(200);

    assertThat(admin("abort", "m1").said()).isEqualTo("Aborted m1.");
    assertThat(
            server.http().get("/api/matches/m1", ann.token()).expect(200).path("reason").asText())
        .isEqualTo("aborted");
    assertThat(admin("abort", "m1").cause()).contains("No match \"m1\" is being played");
    admin("abort", "m2").said();
    assertThat(admin("status").said()).contains("Running matches: 0");
  }

  @Test
  void saysWhyItCannotReachAServer() throws IOException {
    assertThat(Ran.parlor("admin", "status", "--data", data.resolve("other")).cause())
        .contains("No server is running on");
    assertThat(admin("--url", "here", "status").cause()).contains("--url must be like");
    assertThat(admin().cause()).contains("subcommand");
    server.restart(Duration.ZERO, "admin.token=chosen");
    assertThat(admin("status").cause()).contains("the operator's token");
    Path config = Files.writeString(data.resolve("parlor.yaml"), "admin.token: chosen");
    admin("status", "--config", config.toString()).said();
  }

  @Test
  void disconnectsRevokesAndReissues() {
    BotClient bot = BotClient.registered(server.http(), "acme", "rook");
    try (BotFeed events = bot.events()) {
      admin("disconnect", "acme/rook").said();
      assertThat(events.rest()).isEmpty();
    }
    String old =
        server
            .http()
            .post("/api/accounts", null, "{\"name\": \"Ada\"}")
            .expect(201)
            .path("token")
            .asText();
    LineClient ada = Transport.WEBSOCKET.connect(server).hello().loginToAccount(old);
    admin("revoke", "ada").said();
    ada.expect("session.error", "{'reason': 'disconnected'}");
    ada.expectEnd();
    try (LineClient back = Transport.TELNET.connect(server).hello()) {
      back.refused("AUTH_FAILED", "session.reconnect {'session_token': '" + ada.token() + "'}");
      back.refused("AUTH_FAILED", "session.login {'account_token': '" + old + "'}");
      assertThat(back.loginToAccount(admin("reissue", "Ada").said()).name()).isEqualTo("Ada");
    }
    assertThat(admin("revoke", "Eve").cause()).contains("There is no account \"Eve\"");
    assertThat(admin("disconnect", "Eve").cause()).contains("No player \"Eve\"");
  }

  @ParameterizedTest
  @ValueSource(strings = {"revoke", "reissue", "rotate"})
  void aTokenThatStopsClosesAllThatItOpenedAtEveryDoor(String way) {
    BotClient bot = BotClient.registered(server.http(), "acme", "rook");
    BotClient other = BotClient.registered(server.http(), "acme", "pawn");
    int port = server.httpPort();
    Sse dropped = Sse.open(port, bot.token());
    dropped.close();
    try (Sse opened = Sse.open(port, bot.token());
        Sse subscribed = Sse.open(port, null);
        Sse bystander = Sse.open(port, other.token());
        BotFeed events = bot.events();
        LineClient line = Transport.TELNET.connect(server).hello().loginToAccount(bot.token())) {
      subscribed.subscribe("*", "overview", bot.token()).expect(204);
      if (way.equals("rotate")) {
        bot.post("/bot/token").expect(200);
      } else {
        admin(way, "acme/rook").said();
      }
      assertThat(opened.next()).isNull();
      assertThat(subscribed.next()).isNull();
      assertThat(events.rest()).isEmpty();
      line.expect("session.error", "{'reason': 'disconnected'}");
      dropped.subscribe("*", "overview", null).expect(404);
      bystander.overview("*");
    }
  }

  @Test
  void aBlockClosesConnectionsAndLastsThroughARestart() throws IOException {
    String eve = "X-Forwarded-For: 203.0.113.77";
    try (RawHttp stream = new RawHttp(server.httpPort())) {
      stream.get("/api/stream", eve);
      assertThat(admin("status").said()).contains("203.0.113.77 (1)", "stream 1");
      assertThat(admin("block", "203.0.113.70/26").said()).isEqualTo("Blocked 203.0.113.64/26.");
      assertThat(stream.rest()).contains("hello");
    }
    server.restart(Duration.ZERO);
    assertThat(
            server
                .http()
                .send("GET", "/api/games", null, null, eve.split(": ", 2))
                .expect(403)
                .toString())
        .contains("blocked");
    server
        .http()
        .send("GET", "/api/games", null, null, "X-Forwarded-For", "203.0.113.128")
        .expect(200);
    admin("unblock", "203.0.113.64/26").said();
    server.http().send("GET", "/api/games", null, null, eve.split(": ", 2)).expect(200);
    assertThat(admin("block", "eve.example").cause()).contains("must be an IP address");
  }

  @Test
  void anOperatorWhoBlocksTheirOwnAddressCanLiftTheBlock() {
    LineClient player = Transport.TELNET.connect(server).hello();
    admin("block", "127.0.0.1").said();
    player.expectEnd();
    Transport.TELNET.connect(server).expectEnd();
    admin("unblock", "127.0.0.1").said();
    Transport.TELNET.connect(server).hello().close();
  }

  @Test
  void aHiddenNameShowsNowhere() {
    Accounts accounts = server.services().accounts();
    Accounts.Issued person = server.signUp("Rude One");
    Accounts.Issued bot =
        accounts
            .bots()
            .register(
                "rude", "bot", new BotAccounts.SignUp(List.of("tic-tac-toe"), NO_ADDRESS, null))
            .join();
    accounts.bots().update(bot.account().id(), new BotChange.OpenToHumans("Rude words")).join();
    Cup cup =
        Cup.create(server, "'name': 'Rude Cup', 'rated': true").enter(person, bot).order("start");
    TestTable first = cup.live(1).get(0);
    Cup.firstWins(first);
    String ended = Ids.match(Play.match(first).id());
    TestTable table = cup.live(1).get(0);
    Play.moves(table, 4);
    String live = Ids.match(Play.match(table).id());
    String at = "/api/tables/" + Ids.table(table.id());
    List<String> paths =
        List.of(
            "/api/tables",
            at,
            at + "/matches",
            at + "/matches/1/view",
            at + "/matches/1/events",
            "/api/matches",
            "/api/tournaments",
            cup.path(),
            cup.path() + "/standings.csv",
            "/api/ratings/tic-tac-toe",
            "/games?game=tic-tac-toe",
            "/games/" + live,
            "/games/" + ended + "/history",
            "/lobby/bots?game=tic-tac-toe");
    Supplier<String> shown =
        () ->
            paths.stream()
                    .map(path -> server.http().get(path).text())
                    .collect(Collectors.joining("\n"))
                + server.http().get("/leaderboard?game=tic-tac-toe").text()
                + streamed(table)
                + told(live, cup.id());
    paths.forEach(
        path -> assertThat(server.http().get(path).text()).as(path).containsIgnoringCase("rude"));
    assertThat(shown.get()).doesNotContain("hidden-");

    List.of("rude ONE", "rude/bot", "Rude Cup").forEach(name -> admin("hide", name).said());
    assertThat(shown.get())
        .doesNotContainIgnoringCase("rude")
        .contains(accounts.hiddenNames().shown("Rude One"));
    assertThat(server.http().get("/api/matches/" + ended).text())
        .doesNotContainIgnoringCase("rude");
    Ran.parlor("verify", server.url() + "/api/matches/" + ended).said();
    server.restart(Duration.ZERO);
    assertThat(server.http().get(cup.path()).text()).doesNotContainIgnoringCase("rude");
    admin("unhide", "Rude One").said();
    assertThat(server.http().get(cup.path()).text())
        .contains("Rude One")
        .doesNotContain("Rude Cup");
  }

  private String streamed(TestTable table) {
    try (Sse wall = Sse.open(server.httpPort(), null).overview("*");
        Sse focus = Sse.open(server.httpPort(), null).focus(Ids.table(table.id()))) {
      server.advance(Duration.ofMillis(250));
      return wall.hello().text() + wall.await("widget").text() + focus.through("decision");
    }
  }

  private String told(String match, String tournament) {
    try (LineClient client =
        Transport.TELNET.connect(server).hello("text").login("W" + Tokens.randomHex(4))) {
      List.of(
              "lobby.list",
              "tournament.list",
              "tournament.standings {'id': '" + tournament + "'}",
              match + " game.watch",
              match + " game.view")
          .forEach(client::ok);
      client.drain();
      return client.transcript().toString();
    }
  }

  @Test
  void aDrainLetsRunningMatchesEndAndLeavesTheRestOfASeriesForTheNextStart() {
    HttpSeat ann = HttpSeat.create(server.http(), FOR_TWO + ", 'best_of': 3}");
    HttpSeat ben = ann.invite(1, "Ben");
    HttpSeat waiting = HttpSeat.create(server.http(), FOR_TWO + "}");
    assertThat(admin("drain").said()).endsWith("1 now.");
    server.http().post("/api/games", null, "{\"game\": \"connect4\"}").expect(503);
    server
        .http()
        .post("/api/invites/" + waiting.reply().at("/invites/1").asText(), null, null)
        .expect(503);
    server.advance(Duration.ofSeconds(5));
    assertThat(server.whenDrained()).isNotDone();

    firstWins(ann, ben);
    server.advance(Duration.ofSeconds(5));
    assertThat(server.whenDrained()).isDone();
    assertThat(admin("status").said()).contains("Running matches: 0 (draining)");
    server.restart(Duration.ZERO);
    server.advance(Duration.ofSeconds(5));
    Play.until(server.table(1), Match::isLive);
    new HttpSeat(server.http(), ben.table(), 2, 0, ben.token(), ben.reply()).move(4);
  }

  @Test
  void theMetricsCountPlayAndTheirSeriesAreFixed() throws IOException {
    Function<Metrics, List<String>> series =
        metrics ->
            metrics
                .text()
                .lines()
                .filter(line -> line.startsWith("parlor_"))
                .map(line -> line.split(" ", 2)[0])
                .toList();
    server.restart(Duration.ZERO, "webhooks.enabled=true");
    Metrics before = Metrics.of(server.http(), token());
    HttpSeat ann = HttpSeat.create(server.http(), FOR_TWO + "}");
    firstWins(ann, ann.invite(1, "Ben"));
    HttpSeat.create(server.http(), FOR_TWO + "}");
    try (LineClient client = Transport.WEBSOCKET.connect(server).hello().login("Cy")) {
      Metrics after = Metrics.of(server.http(), token());
      assertThat(series.apply(after)).isEqualTo(series.apply(before));
      assertThat(after.value("parlor_moves_total{game='tic-tac-toe'}")).isEqualTo(5);
      assertThat(after.value("parlor_move_seconds_count")).isEqualTo(5);
      assertThat(after.value("parlor_commit_seconds_bucket{le='+Inf'}")).isGreaterThan(5);
      assertThat(after.value("parlor_matches_started_total{game='tic-tac-toe'}")).isEqualTo(1);
      assertThat(after.value("parlor_matches_finished_total{game='tic-tac-toe',reason='normal'}"))
          .isEqualTo(1);
      assertThat(after.value("parlor_matches_live")).isEqualTo(1);
      assertThat(after.value("parlor_sessions{door='websocket'}")).isEqualTo(1);
      assertThat(after.value("parlor_overflows_total")).isZero();
      assertThat(after.text())
          .contains("jvm_memory_used_bytes")
          .doesNotContain(ann.token(), client.token(), token());
      assertThat(
              Pattern.compile("parlor_[a-z_]+")
                  .matcher(Files.readString(Path.of("docs", "operating.md")))
                  .results())
          .isNotEmpty()
          .allMatch(name -> after.text().contains("# TYPE " + name.group() + " "));
    }
  }

  @Test
  void aRevokedBotIsOfferedToNobody() {
    BotClient gone = BotClient.registered(server.http(), "acme", "gone");
    BotClient other = BotClient.registered(server.http(), "acme", "other");
    gone.post("/bot/open-to-humans").expect(200);
    gone.post("/bot/seeks", "{}").expect(201);
    gone.challenge(other.player()).expect(201);
    other.challenge(gone.player()).expect(201);
    admin("revoke", gone.player()).said();
    for (String list : List.of("/lobby/bots", "/lobby/seeks", "/bot/challenges")) {
      assertThat(other.get(list).expect(200).toString()).as(list).doesNotContain("gone");
    }
    other.challenge(gone.player()).expect(404);
  }

  @Test
  void aHiddenBotCanBeDisconnectedButNotChallengedOrRemovedByItsName() {
    BotClient bot = BotClient.registered(server.http(), "rude", "bot", "tic-tac-toe");
    Cup cup = Cup.create(server, "");
    cup.post("join", bot.token(), null).expect(204);
    admin("hide", bot.player()).said();
    try (BotFeed events = bot.events()) {
      admin("disconnect", bot.player()).said();
      assertThat(events.rest()).isEmpty();
    }
    BotClient.anonymous(server.http()).challenge(bot.player(), "'game':'tic-tac-toe'").expect(404);
    cup.post("remove", cup.organiser(), "{'player': 'rude/bot'}").expect(404);
    String standIn = server.services().accounts().hiddenNames().shown(bot.player());
    cup.post("remove", cup.organiser(), "{'player': '" + standIn + "'}").expect(204);
  }
}
