package parlor.door.api.tournament;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import parlor.account.Accounts;
import parlor.testing.Cup;
import parlor.testing.LineClient;
import parlor.testing.Transport;

/** Asking to be let in, and what an organiser can answer. */
class AdmissionApiTest extends TournamentRig {
  private Cup running(String fields, String... guests) {
    Cup cup = Cup.create(server, fields);
    List.of(guests).forEach(cup::guest);
    return cup.order("start");
  }

  private static String ask(Cup cup, String guest) {
    return cup.post("ask", null, "{'name': '" + guest + "'}").expect(200).path("token").asText();
  }

  private static void answer(Cup cup, String verb, String name) {
    cup.post(verb, cup.organiser(), player(name)).expect(204);
  }

  @Test
  void aLatecomerMeetsEveryoneInARoundRobinAcrossRestarts() {
    Cup cup = running("'games_per_pairing': 1", "Ada", "Bob", "Cy");
    refused(cup.post("join", null, "{'name': 'Late'}"), 409, "You can ask the organiser");
    String late = ask(cup, "Late");
    cup.post("ask", late, null).expect(204);
    refused(cup.post("ask", null, "{'name': 'LATE'}"), 409, "Choose another name");
    server.restart(Duration.ZERO);
    assertThat(status(cup, late)).isEqualTo("asked");
    assertThat(players(seen(cup, cup.organiser()).path("requests"))).containsExactly("Late");
    assertThat(cup.get().has("requests")).isFalse();
    refused(cup.post("admit", cup.organiser(), player("Lat")), 404, "Did you mean \"Late\"?");
    answer(cup, "admit", "late");
    answer(cup, "admit", "late");
    cup.post("join", late, null).expect(204);
    assertThat(status(cup, late)).isEqualTo("in");
    assertThat(cup.get().path("rounds").asInt()).isEqualTo(4);
    Cup.firstWins(cup.live(1).get(0));
    cup.until(shown -> shown.path("round").asInt() == 2);
    server.restart(Duration.ZERO);
    JsonNode end = cup.playOut(Cup::firstWins);
    assertThat(end.path("round").asInt()).isEqualTo(4);
    assertThat(Cup.matches(end))
        .map(match -> Set.of(match.at("/seats/0"), match.at("/seats/1")))
        .doesNotHaveDuplicates()
        .hasSize(6);
    server.restart(Duration.ZERO);
    assertThat(cup.get()).isEqualTo(end);
  }

  @Test
  void whoeverIsRemovedBeforeTheStartSeesItAndNeedsTheOrganiser() {
    Cup cup = Cup.create(server, "'house': ['house/random']");
    String ada = cup.guest("Ada");
    Accounts.Issued bob = server.signUp("Bob");
    cup.enter(bob);
    List.of("Ada", "Bob", "house/random").forEach(name -> answer(cup, "remove", name));
    assertThat(status(cup, ada)).isEqualTo("removed");
    assertThat(players(seen(cup, cup.organiser()).path("removed")))
        .containsExactly("Ada", "Bob", "house/random");
    refused(cup.post("join", null, "{'name': 'ada'}"), 403, "has removed you");
    cup.post("ask", bob.token(), null).expect(204);
    cup.post("leave", bob.token(), null).expect(204);
    assertThat(status(cup, bob.token())).isEqualTo("removed");
    cup.post("ask", bob.token(), null).expect(204);
    answer(cup, "decline", "Bob");
    assertThat(status(cup, bob.token())).isEqualTo("declined");
    refused(cup.post("ask", bob.token(), null), 409, "declined");
    refused(cup.post("join", bob.token(), null), 403, "has removed you");
    List.of("Ada", "Bob", "house/random").forEach(name -> answer(cup, "admit", name));
    assertThat(status(cup, ada)).isEqualTo("in");
    assertThat(seen(cup, cup.organiser()).path("removed")).isEmpty();
    assertThat(cup.get().path("entrants").asInt()).isEqualTo(3);
  }

  @Test
  void someoneTakenBackPlaysWhatRemainsOfTheirPairing() {
    Cup cup = running("", "Ada", "Bob", "Cy", "Dee");
    cup.live(2);
    answer(cup, "remove", "Ada");
    cup.until(shown -> shown.toString().contains("\"state\":\"walkover\""));
    answer(cup, "admit", "Ada");
    cup.live(2);
    server.restart(Duration.ZERO);
    assertThat(Cup.matches(cup.playOut(Cup::firstWins)))
        .hasSize(12)
        .allMatch(match -> match.path("state").asText().equals("finished"));
  }

  @Test
  void onlyTheOrganiserRoleEntersAnAccountUnasked() {
    Accounts.Issued ada = server.signUp("Ada");
    bot(ada.token(), "rook");
    Cup cup = running("", "Bob", "Cy", "Dee");
    refused(cup.post("admit", cup.organiser(), player("club/rook")), 403, "must ask");
    cup.post("ask", ada.token(), null).expect(204);
    answer(cup, "admit", "Ada");
    cup.post("leave", ada.token(), null).expect(204);
    refused(cup.post("admit", cup.organiser(), player("Ada")), 403, "must ask");
    String teacher = server.member("Teacher", "organiser", "").token();
    answer(cup, "organisers", "Teacher");
    cup.post("admit", teacher, player("Ada")).expect(204);
    cup.post("admit", teacher, player("club/rook")).expect(204);
    assertThat(status(cup, ada.token())).isEqualTo("in");
    assertThat(seen(cup, ada.token()).at("/your_bots/0/status").asText()).isEqualTo("in");
    server.signUp("Stranger");
    server.restart(Duration.ZERO, "members.only=true");
    refused(cup.post("admit", teacher, player("Stranger")), 403, "no member");
  }

  @Test
  void aKnockoutThatHasStartedSaysThatItTakesNobody() {
    Cup cup = running("'format': 'knockout'", "Ada", "Bob");
    assertThat(cup.get().path("takes_late_entrants").asBoolean()).isFalse();
    refused(cup.post("join", null, "{'name': 'Late'}"), 409, "takes no newcomers");
    refused(cup.post("ask", null, "{'name': 'Late'}"), 409, "takes no newcomers");
  }

  @Test
  void requestsAreBoundedAndGoWithTheirAccount() {
    Cup cup = Cup.create(server, "'invite_only': true");
    String gone = server.signUp("Gone").token();
    cup.post("ask", gone, null).expect(204);
    assertThat(seen(cup, gone).has("standings")).isFalse();
    for (int asked = 1; asked < 128; asked++) {
      ask(cup, "Guest " + asked);
    }
    refused(cup.post("ask", null, "{'name': 'More'}"), 429, "128 from one address");
    delete(gone);
    ask(cup, "More");
    String invited =
        cup.post("ask", null, "{'name': 'Ada', 'code': '" + cup.code() + "'}")
            .expect(200)
            .path("token")
            .asText();
    assertThat(status(cup, invited)).isEqualTo("in");
  }

  @Test
  void aTelnetPlayerIsShownHowToAskAndIsToldTheAnswer() {
    Cup cup = running("'games_per_pairing': 1", "Ada", "Bob");
    String about = " {'id': '" + cup.id() + "'}";
    try (LineClient late = Transport.TELNET.connect(server).hello().login("Late");
        LineClient unwanted = Transport.TELNET.connect(server).hello().login("Unwanted")) {
      assertThat(late.refused("BAD_REQUEST", "tournament.join" + about))
          .contains("tournament.ask", cup.id());
      assertThat(late.ok("tournament.ask" + about).path("status").asText()).isEqualTo("asked");
      unwanted.ok("tournament.ask" + about);
      answer(cup, "decline", "Unwanted");
      unwanted.expect("tournament.answered", "{'id': '" + cup.id() + "', 'admitted': false}");
      answer(cup, "admit", "Late");
      late.expect("tournament.answered", "{'id': '" + cup.id() + "', 'admitted': true}");
      Cup.firstWins(cup.live(1).get(0));
      assertThat(late.expect("tournament.round").data().path("rounds").asInt()).isEqualTo(3);
      late.expect("game.match_started");
    }
  }

  @Test
  void organisersSeeWhoIsConnected() {
    Cup cup = Cup.create(server, "'house': ['house/random']");
    String ada = cup.guest("Ada");
    String owner = server.signUp("Owner").token();
    cup.post("join", bot(owner, "rook"), null).expect(204);
    assertThat(seen(cup, ada).findValues("connected")).isEmpty();
    seen(cup, owner);
    assertThat(seen(cup, cup.organiser()).findValuesAsText("connected"))
        .containsExactly("true", "true", "false");
    server.advance(Duration.ofSeconds(71));
    assertThat(seen(cup, cup.organiser()).findValuesAsText("connected"))
        .containsExactly("true", "false", "false");
  }
}
