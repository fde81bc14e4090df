package parlor.tournament;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import parlor.game.Input;
import parlor.match.Entry;
import parlor.match.Ids;
import parlor.match.Match;
import parlor.testing.BotClient;
import parlor.testing.Cup;
import parlor.testing.Play;
import parlor.testing.TestServer;
import parlor.testing.TestTable;

/** A tournament's openings, and its columns of faults and times. */
class ConductTest {
  @TempDir Path data;

  @Test
  void theSheetHasEachEntrantsRefusalsTimeoutsAndTimesAcrossARestart() {
    try (TestServer server = new TestServer(data)) {
      Cup cup = Cup.create(server, "'games_per_pairing': 1");
      cup.guest("Ada");
      BotClient bot = BotClient.registered(server.http(), "club", "clumsy", "tic-tac-toe");
      cup.post("join", bot.token(), null).expect(204);
      TestTable table = cup.order("start").live(1).get(0);
      String game = Ids.match(Play.match(table).id());
      Play.refusal(Play.act(table, 0, Play.move(9)));
      bot.act(game, "{\"type\": \"move\", \"move\": 0}").expect(409);
      server.advance(Duration.ofSeconds(3));
      Play.moves(table, 4);

      server.restart(Duration.ZERO);
      bot = bot.at(server.http());
      bot.act(game, "{\"type\": \"move\", \"move\": 4}").expect(409);
      bot.act(game, "{\"type\": \"jump\"}").expect(409);
      bot.post("/bot/game/" + game + "/action", "{").expect(400);
      server.advance(Duration.ofSeconds(61));
      cup.finished();
      assertThat(server.http().get(cup.path() + "/standings.csv").text().lines())
          .containsExactly(
              "\ufeffrank,player,points,wins,draws,losses,byes,status,timeouts,crashes,refused_moves,mean_move_ms,slowest_move_ms",
              "1,Ada,1,1,0,0,0,in,0,0,1,3000.0,3000",
              "2,club/clumsy,0,0,0,1,0,in,1,0,3,,");
    }
  }

  @ParameterizedTest
  @CsvSource({"0, 1", "4, 3"})
  void twoMatchesInARowShareAnOpening(int opening, int different) {
    try (TestServer server = new TestServer(data)) {
      Cup cup =
          Cup.create(server, "'game': 'connect4', 'games_per_pairing': 6, 'opening': " + opening);
      cup.guest("Ada");
      cup.guest("Ben");
      cup.order("start");
      List<List<Input>> openings = new ArrayList<>();
      for (int match = 0; match < 6; match++) {
        TestTable table = cup.live(1).get(0);
        Match begun = Play.until(table, now -> !now.questions().isEmpty());
        openings.add(begun.steps().stream().map(Entry.Stepped::input).toList());
        table.forfeit(begun.id(), 0).join();
      }
      assertThat(openings).allMatch(moves -> moves.size() == opening);
      IntStream.range(0, 3)
          .forEach(
              pair -> assertThat(openings.get(2 * pair)).isEqualTo(openings.get(2 * pair + 1)));
      // Of 2,401 openings two pairs may draw the same, but hardly all three.
      assertThat(Set.copyOf(openings)).hasSizeBetween(Math.min(2, different), different);
    }
  }
}
