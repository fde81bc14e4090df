package parlor.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import parlor.base.AddressQuota;
import parlor.base.Json;
import parlor.base.Refusal;
import parlor.match.Match;
import parlor.match.Outcome;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.table.message.Receipt;

/** Plays at tables directly, with no door in between. */
public final class Play {
  private Play() {}

  public static List<Player> guests(int count) {
    return IntStream.range(0, count).mapToObj(seat -> Player.guest("Guest " + seat)).toList();
  }

  public static TestTable open(TestServer server, Plan plan) {
    return server.open(plan, AddressQuota.NO_ADDRESS).join();
  }

  public static Match match(TestTable table) {
    return table.snapshot().match();
  }

  public static ObjectNode move(int move) {
    return Json.object().put("type", "move").put("move", move);
  }

  public static CompletableFuture<Receipt> act(TestTable table, int seat, ObjectNode action) {
    return table.act(match(table).id(), seat, action, null);
  }

  /** Each move by whoever is asked. */
  public static void moves(TestTable table, int... moves) {
    for (int move : moves) {
      act(table, match(table).questions().get(0).seat(), move(move)).join();
    }
  }

  /** The first legal action of the first seat that is asked. */
  public static Receipt anyMove(TestTable table) {
    int seat = until(table, match -> !match.questions().isEmpty()).questions().get(0).seat();
    return act(table, seat, match(table).position().options(seat).findFirst().orElseThrow()).join();
  }

  /** Waits for steps that the table takes by itself. */
  public static Match until(TestTable table, Predicate<Match> reached) {
    return await()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(2))
        .atMost(Http.PATIENCE)
        .until(() -> match(table), reached);
  }

  /** Low bids in Liar's Dice, until everyone has acted. */
  public static void everyoneActs(TestTable table) {
    for (int seat = 0; seat < match(table).seats().size(); seat++) {
      while (match(table).lastAnswer(seat).isEmpty()) {
        int asked = until(table, now -> !now.questions().isEmpty()).questions().get(0).seat();
        var raise = match(table).position().options(asked).skip(1).findFirst().orElseThrow();
        act(table, asked, raise).join();
      }
    }
  }

  public static Outcome outcome(TestTable table) {
    return until(table, Match::isOver).outcome().orElseThrow();
  }

  /** Why a command was refused. It fails the test if it was not. */
  public static Refusal refusal(CompletableFuture<?> command) {
    Throwable failure = command.handle((result, thrown) -> thrown).join();
    assertThat(failure).as("the command's failure").isNotNull();
    return Refusal.of(failure);
  }
}
