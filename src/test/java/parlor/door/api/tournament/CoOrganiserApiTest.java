package parlor.door.api.tournament;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import parlor.testing.Cup;

/** Tournaments with several organisers, and each account's list of its own. */
class CoOrganiserApiTest extends TournamentRig {
  private List<String> organisers(Cup cup) {
    return seen(cup, server.operatorToken())
        .path("organisers")
        .valueStream()
        .map(JsonNode::asText)
        .toList();
  }

  @Test
  void aCoOrganiserRunsItButCannotRemoveTheFirst() {
    Cup cup = cup(server.signUp("First").token(), "'invite_only': true");
    String second = server.signUp("Second").token();
    bot(second, "rook");
    cup.post("organisers", second, player("Second")).expect(403);
    refused(cup.post("organisers", cup.organiser(), player("Nobody")), 404, "No account");
    refused(cup.post("organisers", cup.organiser(), player("club/rook")), 400, "is a bot");
    refused(
        cup.post("organisers/remove", cup.organiser(), player("First")), 409, "needs an organiser");
    cup.post("organisers", cup.organiser(), player("second")).expect(204);
    cup.post("organisers", cup.organiser(), player("Second")).expect(204);
    assertThat(organisers(cup)).containsExactly("First", "Second");
    assertThat(get("/api/tournaments?mine=true", second).text()).contains(cup.id());
    refused(cup.post("organisers/remove", second, player("First")), 403, "cannot be removed");
    cup.post("cancel", second, null).expect(204);
    cup.post("organisers/remove", cup.organiser(), player("Second")).expect(204);
    get(cup.path(), second).expect(403);
    assertThat(get("/api/tournaments?mine=true", second).json()).isEmpty();
  }

  @Test
  void onAServerForMembersACoOrganiserIsAMember() {
    Cup cup = cup(server.member("Teacher", "organiser", "").token(), "");
    server.signUp("Stranger");
    server.restart(Duration.ZERO, "members.only=true");
    refused(cup.post("organisers", cup.organiser(), player("Stranger")), 400, "is a member");
  }

  @Test
  void thoseNamedAtOnceAfterTheEndAllStayAndTheResultsDoNotChange() {
    Cup cup = Cup.create(server, "'house': ['house/random', 'house/greedy']").order("start");
    JsonNode end = cup.finished();
    List<String> names =
        IntStream.range(0, 20).mapToObj(number -> Cup.person(server).account().name()).toList();
    names.parallelStream()
        .forEach(name -> cup.post("organisers", cup.organiser(), player(name)).expect(204));
    refused(
        cup.post("organisers", cup.organiser(), player(Cup.person(server).account().name())),
        409,
        "at most 20");
    server.restart(Duration.ZERO);
    assertThat(organisers(cup)).hasSize(21).containsAll(names);
    assertThat(cup.get()).isEqualTo(end);
  }

  @Test
  void aCoOrganiserTakesOverFromADeletedAccount() {
    Cup cup = Cup.create(server, "");
    String second = server.signUp("Second").token();
    cup.post("organisers", cup.organiser(), player("Second")).expect(204);
    delete(cup.organiser());
    assertThat(organisers(cup)).containsExactly("Second");
    assertThat(cup.get().path("state").asText()).isEqualTo("open");
    delete(second);
    assertThat(cup.get().path("state").asText()).isEqualTo("cancelled");
  }

  @Test
  void anAccountsTournamentsAreThoseThatItOrganisesOrPlaysIn() {
    String ada = server.signUp("Ada").token();
    cup(ada, "'name': 'Own'").order("cancel");
    for (String name : List.of("Entered", "Bot", "Left", "Other")) {
      server.advance(Duration.ofSeconds(1));
      Cup cup = Cup.create(server, "'name': '" + name + "'");
      if (!name.equals("Other")) {
        cup.post("join", name.equals("Bot") ? bot(ada, "rook") : ada, null).expect(204);
      }
      if (name.equals("Left")) {
        cup.post("leave", ada, null).expect(204);
      }
    }
    assertThat(get("/api/me", ada).json().path("tournaments").valueStream())
        .map(
            own ->
                own.path("name").asText()
                    + " "
                    + own.path("organising")
                    + " "
                    + own.path("entered"))
        .containsExactly("Bot false true", "Entered false true", "Own true false");
  }
}
