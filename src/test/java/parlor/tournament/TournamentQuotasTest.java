package parlor.tournament;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static parlor.base.AddressQuota.NO_ADDRESS;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.account.Accounts;
import parlor.account.BotAccounts;
import parlor.base.Refusal;
import parlor.game.Reason;
import parlor.match.Player;
import parlor.testing.Cup;
import parlor.testing.Play;
import parlor.testing.TestServer;
import parlor.testing.TestTable;
import parlor.tournament.service.TournamentLists;
import parlor.tournament.service.TournamentService;

/** What one address may take, and how the operator finds and removes it. */
class TournamentQuotasTest {
  private static final String HERE = "127.0.0.1";
  private static final String ELSEWHERE = "198.51.100.7";
  private static final String OPERATOR = "the-operators-token";
  private static final TournamentSetup SETUP =
      new TournamentSetup(
          "Cup", "tic-tac-toe", Format.ROUND_ROBIN, null, 3, 30, true, false, null, 0, 2, 2);
  private TestServer server;

  @BeforeEach
  void start(@TempDir Path data) {
    server = new TestServer(data, "admin.token=" + OPERATOR);
  }

  @AfterEach
  void stop() {
    server.close();
  }

  private TournamentService tournaments() {
    return server.services().competitions().tournaments();
  }

  private static Tournament full(String address) {
    return new Tournament(
        TournamentHead.open("id", "organiser", "code", "key", SETUP, address, 0),
        Collections.nCopies(
            TournamentSetup.MAX_ENTRANTS,
            new Entrant(Player.house("random"), "house/random", Entrant.Participation.IN, address)),
        List.of());
  }

  @Test
  void anAddressGetsHalfOfTheTournamentsAlsoAfterARestart() {
    IntStream.range(0, TournamentQuotas.MAX_UNFINISHED / 2)
        .mapToObj(made -> tournaments().create("pupil " + made % 200, HERE, SETUP, List.of()))
        .toList()
        .forEach(CompletableFuture::join);
    server.restart(Duration.ZERO);
    String token = Cup.person(server).token();
    assertThat(server.http().post("/api/tournaments", token, Cup.body("")).expect(429).toString())
        .contains("One address may have 500 tournaments");
    server.http().post("/api/tournaments", OPERATOR, Cup.body("")).expect(201);
    tournaments().create("another", ELSEWHERE, SETUP, List.of()).join();

    JsonNode all = server.http().get("/api/tournaments?mine=true", OPERATOR).expect(200);
    assertThat(all).hasSize(502);
    assertThat(all.toString()).doesNotContain(HERE, ELSEWHERE);
    assertThat(tournaments().unfinished()).hasSize(502);
    assertThat(server.services().competitions().removals().madeBy(HERE).join()).isEqualTo(500);
    server.http().post("/api/tournaments", token, Cup.body("")).expect(201);
  }

  @Test
  void anAddressGetsHalfOfTheStartedMatches() {
    Tournament open = full(HERE);
    Tournament running = open.in(Tournament.State.RUNNING, 0);
    TournamentQuotas quotas =
        new TournamentQuotas(
            Collections.nCopies(
                TournamentQuotas.MAX_STARTED_MATCHES / 2 / open.matches(), running));
    assertThatThrownBy(() -> quotas.requireRoomToPlay(open.matches(), HERE))
        .isInstanceOf(Refusal.class)
        .hasMessageContainingAll("One address", "matches in started tournaments");
    quotas.requireRoomToPlay(full(ELSEWHERE).matches(), ELSEWHERE);
    TournamentQuotas spent =
        new TournamentQuotas(
            Collections.nCopies(TournamentQuotas.MAX_STARTED_MATCHES / open.matches(), running));
    assertThatThrownBy(() -> spent.requireRoomToPlay(full(ELSEWHERE).matches(), ELSEWHERE))
        .hasMessageContaining("The server holds");
  }

  @Test
  void anAddressGetsHalfOfTheEntrantsWhoeverOrganises() {
    Tournament filled = full(ELSEWHERE).withEntrants(full(HERE).entrants());
    TournamentQuotas quotas =
        new TournamentQuotas(
            Collections.nCopies(
                TournamentQuotas.MAX_ENTRANTS / 2 / TournamentSetup.MAX_ENTRANTS, filled));
    assertThatThrownBy(() -> quotas.requireRoomToEnter(TournamentSetup.MAX_ENTRANTS, HERE))
        .hasMessageContainingAll("One address", "entrants");
    quotas.requireRoomToEnter(TournamentSetup.MAX_ENTRANTS, ELSEWHERE);
  }

  @Test
  void allThatAnAddressMadeIsListedAndRemoved() {
    Cup over = Cup.create(server, "'invite_only': true").order("cancel");
    over.get();
    Cup running = Cup.create(server, "");
    List.of("Ada", "Bob").forEach(running::guest);
    TestTable table = running.order("start").live(1).get(0);
    Tournament made =
        tournaments().create("another", ELSEWHERE, SETUP, List.of("house/random")).join();
    Cup other = new Cup(server, OPERATOR, made.id(), made.head().code());
    other.post("join", null, "{'name': 'Spam', 'code': '" + other.code() + "'}").expect(200);
    assertThat(tournaments().madeBy(HERE, 10).join())
        .map(listing -> listing.head().id())
        .containsExactly(running.id(), over.id());
    assertThat(running.get().toString()).doesNotContain(HERE);

    assertThat(server.services().competitions().removals().madeBy(HERE).join()).isEqualTo(2);
    assertThat(Play.outcome(table).reason()).isEqualTo(Reason.ABORTED);
    for (int start = 0; start < 2; start++) {
      server.http().get(over.path()).expect(404);
      server.http().get(running.path()).expect(404);
      assertThat(Cup.standings(other.get())).containsExactly("house/random 0 0-0-0");
      server.restart(Duration.ZERO);
    }
  }

  @Test
  void aDeletedAccountLeavesItsTournamentsAndItsOwnAreCancelled() {
    Accounts.Issued gone = Cup.person(server);
    Cup entered = Cup.create(server, "").enter(gone);
    String own = tournaments().create(gone.account().id(), ELSEWHERE, SETUP, List.of()).join().id();
    server.services().deletion().delete(Set.of(gone.account().id())).join();
    assertThat(entered.get().path("standings")).isEmpty();
    assertThat(tournaments().find(own).join().tournament().state())
        .isEqualTo(Tournament.State.CANCELLED);
  }

  @Test
  void anAnonymousBotIsKeptForAsLongAsItOrganises() {
    Accounts.Issued bot =
        server
            .services()
            .accounts()
            .bots()
            .signUpAnonymously(null, new BotAccounts.SignUp(List.of(), NO_ADDRESS, null))
            .join();
    String id = bot.account().id();
    String first = tournaments().create(id, HERE, SETUP, List.of()).join().id();
    tournaments().create(id, HERE, SETUP, List.of()).join();
    tournaments().cancel(first, id).join();
    server.time().freeze(Duration.ofHours(30));
    server.services().accounts().bots().expireAnonymous();
    Cup.create(server, "");
    assertThat(server.services().accounts().byId(id)).isPresent();
  }

  @Test
  void noCrowdOfNewerOnesPushesAnUnfinishedOneOffTheList(@TempDir Path folder) {
    try (TestServer own = new TestServer(folder)) {
      Cup first = Cup.create(own, "");
      own.advance(Duration.ofSeconds(1));
      for (int more = 0; more < TournamentLists.MAX_LISTED; more++) {
        Cup.create(own, "");
      }
      assertThat(own.http().get("/api/tournaments").text()).contains(first.id());
    }
  }
}
