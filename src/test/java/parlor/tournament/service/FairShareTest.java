package parlor.tournament.service;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import parlor.account.WithAccounts;
import parlor.testing.Cup;
import parlor.testing.Play;

/** What one pupil, with any number of bots, cannot do to a class. */
class FairShareTest extends WithAccounts {
  private Cup cup(String organiser, String fields) {
    JsonNode made = http.post("/api/tournaments", organiser, Cup.body(fields)).expect(201);
    return new Cup(server, organiser, made.path("id").asText(), made.path("code").asText());
  }

  @Test
  void onePersonsBotsLeaveRoomForTheOthers() {
    String ada = account("Ada");
    Cup theirs = Cup.create(server, "");
    Cup own = cup(ada, "");
    for (int number = 0; number <= TournamentEntries.MAX_BOTS_OF_A_PERSON; number++) {
      String bot = bot(ada, "b" + number);
      for (String verb : List.of("ask", "join")) {
        theirs
            .post(verb, bot, null)
            .expect(number < TournamentEntries.MAX_BOTS_OF_A_PERSON ? 204 : 429);
      }
      own.post("join", bot, null).expect(204);
    }
    theirs.post("join", ada, null).expect(204);
  }

  @Test
  void tournamentsThatWereHandedOverUseUpNobodysShare() {
    String eve = account("Eve");
    String teacher = account("Teacher");
    IntStream.range(0, 100)
        .forEach(
            count -> cup(eve, "").post("organisers", eve, "{'player': 'Teacher'}").expect(204));
    delete("/api/me", eve).expect(204);
    restart();
    assertThat(cup(teacher, "").get().path("state").asText()).isEqualTo("open");
  }

  @Test
  void aGroupMembersOwnBotsMoveNoRating() {
    String ada = server.member("Ada", "player", "7b").token();
    Cup cup = cup(ada, "'rated': true");
    for (String name : List.of("one", "two")) {
      String bot = bot(ada, name);
      post("/bot/ladder/join", bot, "{'game': 'tic-tac-toe'}").expect(200);
      server.advance(Duration.ofMinutes(1));
      post("/bot/capacity", bot, "{'maxConcurrentGames': 4}").expect(200);
      cup.post("join", bot, null).expect(204);
    }
    server.advance(Duration.ofMinutes(1));
    cup.order("start").live(1);
    assertThat(server.tables()).singleElement().matches(table -> !Play.match(table).plan().rated());
  }

  @Test
  void aRemovedGuestKeepsNoMemberOfThatNameOut() {
    Cup cup = Cup.create(server, "");
    cup.guest("Dee");
    String dee = server.member("Dee", "player", "").token();
    cup.post("remove", cup.organiser(), "{'player': 'Dee'}").expect(204);
    cup.post("join", dee, null).expect(204);
  }
}
