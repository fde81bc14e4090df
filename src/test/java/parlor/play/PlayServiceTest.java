package parlor.play;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static parlor.testing.Play.act;
import static parlor.testing.Play.guests;
import static parlor.testing.Play.match;
import static parlor.testing.Play.move;
import static parlor.testing.Play.refusal;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import parlor.account.Accounts;
import parlor.account.Credentials;
import parlor.base.AddressQuota;
import parlor.base.Code;
import parlor.base.Json;
import parlor.match.Match;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.match.TimeControl;
import parlor.table.message.SeatId;
import parlor.table.message.TableSignal;
import parlor.testing.Play;
import parlor.testing.TableCase;
import parlor.testing.TestTable;

class PlayServiceTest extends TableCase {
  @Test
  void anInviteSeatsOnePlayerAndStartsTheMatch() {
    TestTable table = open(seating(List.of(Player.guest("Ann"), Player.invited("code"))));
    assertThat(refusal(act(table, 0, move(4)))).hasMessageContaining("has not started");
    assertThat(play.invitedTo("code").id()).isEqualTo(SeatId.of(match(table), 1));
    List<Player> friends = guests(20);
    List<CompletableFuture<Integer>> races =
        friends.stream()
            .map(
                friend ->
                    CompletableFuture.completedFuture(friend)
                        .thenCompose(who -> play.accept("code", who))
                        .thenApply(SeatId::seat)
                        .exceptionally(lost -> -1))
            .toList();
    assertThat(races.stream().map(CompletableFuture::join)).containsOnlyOnce(1);
    assertThat(friends).filteredOn(friend -> play.load(friend.id()) == 1).hasSize(1);
    assertThat(match(table).isLive()).isTrue();
    assertThatThrownBy(() -> play.invitedTo("code")).hasMessageContaining("no such invite");
  }

  @Test
  void aPrivateTableAdmitsItsSeatsAndItsWatchToken() {
    Plan plan =
        seating(List.of(Player.guest("Ann").withToken("seat"), Player.invited("invite")))
            .asPrivate();
    Credentials watcher = Credentials.ofToken(plan.watchToken().orElseThrow());
    assertThat(List.of(Credentials.ofToken("seat"), watcher))
        .allMatch(credentials -> play.admits(plan, credentials));
    assertThat(
            List.of(
                Credentials.NOBODY, Credentials.ofToken("invite"), Credentials.ofPlayer("open")))
        .noneMatch(credentials -> play.admits(plan, credentials));
    assertThat(play.seatsIn(open(plan).snapshot(), watcher)).isEmpty();
  }

  @Test
  void aKeyOpensOneTable() {
    Plan plan = GAME.as(Plan.Kind.TOURNAMENT, "round 1", "Round 1");
    CompletableFuture<TestTable> first = server.open(plan, AddressQuota.NO_ADDRESS);
    assertThat(open(plan)).isEqualTo(first.join());
  }

  @Test
  void anAddressGetsItsPlacesBackWhenAMatchEnds() {
    TestTable first = server.open(GAME, "192.0.2.1").join();
    server.open(GAME, "192.0.2.1").join();
    assertThat(refusal(server.open(GAME, "192.0.2.1")))
        .hasMessageContaining("limits.live-matches-per-address");
    first.abort().join();
    assertThat(match(server.open(GAME, "192.0.2.1").join()).isLive()).isTrue();
  }

  @Test
  void aMirrorPairKeepsStepAndWithholdsItsSeed() {
    List<TestTable> pair =
        server.openMirrorPair(Plan.of("dicechess", guests(2), TimeControl.NONE), "").join();
    for (int turn = 0; turn < 6; turn++) {
      await().until(() -> pair.stream().anyMatch(table -> !match(table).questions().isEmpty()));
      pair.stream()
          .filter(table -> !match(table).questions().isEmpty())
          .findFirst()
          .ifPresent(Play::anyMove);
      assertThat(rolls(pair.get(0)).size() - rolls(pair.get(1)).size()).isBetween(-1, 1);
    }
    int common = Math.min(rolls(pair.get(0)).size(), rolls(pair.get(1)).size());
    assertThat(rolls(pair.get(0)).subList(0, common))
        .hasSizeGreaterThan(2)
        .isEqualTo(rolls(pair.get(1)).subList(0, common));
    Match first = pair.get(0).abort().join().match();
    assertThat(play.reveal(first)).isEmpty();
    Match second = pair.get(1).abort().join().match();
    assertThat(play.reveal(first)).isPresent().isEqualTo(play.reveal(second));
  }

  private static List<JsonNode> rolls(TestTable table) {
    return match(table).eventsAfter(0).stream()
        .map(matchEvent -> matchEvent.event().field("dice"))
        .filter(JsonNode::isArray)
        .toList();
  }

  @Test
  void aCallerFindsOnlyTheSeatsThatItsCredentialsOpen() {
    Accounts accounts = server.services().accounts();
    Accounts.Issued ann = server.signUp("Ann");
    Player own = ann.account().player();
    TestTable table =
        open(
            Plan.of(
                "liars-dice",
                List.of(Player.guest("Bob").withToken("bob's"), own.withToken("ann's"), own),
                TimeControl.NONE));
    Function<Credentials, List<Integer>> seats =
        caller -> play.seatsIn(table.snapshot(), caller).stream().map(Seat::number).toList();
    assertThat(seats.apply(Credentials.ofToken("bob's"))).containsExactly(0);
    assertThat(seats.apply(Credentials.ofToken("ann's"))).containsExactly(1);
    assertThat(seats.apply(accounts.credentials(List.of(ann.token())))).containsExactly(1, 2);
    assertThat(seats.apply(Credentials.NOBODY)).isEmpty();
    assertThat(play.seatsOf(own.id()))
        .extracting(Seat::id)
        .containsExactly(SeatId.of(match(table), 1));
    accounts.reissue(own.id()).join();
    assertThat(seats.apply(Credentials.ofToken("ann's"))).isEmpty();
  }

  @Test
  void aQuestionStandsAtEveryVersionSinceItWasAsked() {
    TestTable table = open(Plan.of("battleship", guests(2), TimeControl.NONE));
    long version =
        act(table, 0, Json.object().put("type", "place_fleet").put("random", true))
            .join()
            .match()
            .version();
    Seat waiting = new Seat(table.snapshot(), 1);
    assertThat(version).isPositive();
    assertThat(waiting.questionAt(0)).hasValue(0L);
    assertThat(waiting.questionAt(version)).hasValue(0L);
    assertThat(waiting.questionAt(version + 1)).isEmpty();
    assertThat(new Seat(table.snapshot(), 0).questionAt(version)).isEmpty();
  }

  @Test
  void aTableThatHasClosedRefusesCommandsAndTakesNoSignal() {
    TestTable table = open(GAME);
    long match = table.abort().join().match().id();
    assertThat(play.signal(new TableSignal.Close(table.id()))).isTrue();
    server.settle();
    assertThat(play.signal(new TableSignal.Announce(table.id()))).isFalse();
    assertThat(List.of(table.forfeit(match, 0), table.disconnect(match, 0), table.abort()))
        .allSatisfy(command -> assertThat(refusal(command).code()).isEqualTo(Code.MATCH_OVER));
  }

  @Test
  void listenersHaveHeardOfATableByTheTimeItIsOpen() {
    Set<Long> heard = ConcurrentHashMap.newKeySet();
    play.follow(change -> heard.add(change.after().table()));
    assertThat(
            play.open(GAME, AddressQuota.NO_ADDRESS)
                .thenApply(opened -> heard.contains(opened.table()))
                .join())
        .isTrue();
  }
}
