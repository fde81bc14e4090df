package parlor.door.api.tournament;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import parlor.testing.Cup;
import parlor.testing.Play;
import parlor.testing.TestTable;

/** A group's results over a term. */
class FinalSheetTest extends TournamentRig {
  private static final String GROUP = "7b / maths";
  private static final String SHEET = "/api/groups/results.csv?group=7B%20%2F%20maths";

  /** With one match for each pairing, which whoever moves first wins. */
  private Cup played(String organiser, String fields, String... entrants) {
    server.advance(Duration.ofSeconds(1));
    Cup cup = cup(organiser, "'games_per_pairing': 1, 'group': '" + GROUP + "', " + fields);
    List.of(entrants).forEach(token -> cup.post("join", token, null).expect(204));
    cup.order("start").playOut(Cup::firstWins);
    return cup;
  }

  private List<String> sheet(String token) {
    return get(SHEET, token).text().substring(1).lines().toList();
  }

  @Test
  void eachMemberHasTheirBestOfEachTournamentThatTheReaderOrganises() {
    String teacher = server.member("Teacher", "organiser", "").token();
    String colleague = server.member("Colleague", "organiser", "").token();
    String ada = server.member("Ada", "player", GROUP).token();
    String bob = server.member("Bob", "player", GROUP).token();
    server
        .http()
        .post(
            "/admin/import",
            server.operatorToken(),
            "name,email,group\nJan 2,jan@example.org," + GROUP)
        .expect(200);
    String rook = bot(ada, "rook");
    String pawn = bot(bob, "pawn");
    played(teacher, "'name': '=Weekly'", pawn, bob);
    played(teacher, "'name': '=Weekly', 'rated': true", rook, bob);
    Cup theirs = played(colleague, "'name': 'total'", ada, bob);
    cup(teacher, "'group': '" + GROUP + "'").order("cancel");
    cup(teacher, "'group': '" + GROUP + "'");
    delete(pawn);
    assertThat(sheet(teacher))
        .containsExactly(
            "name,email,'=Weekly,'=Weekly (2),total,tic-tac-toe rating,tic-tac-toe rated matches",
            "Ada,,,1,1,1662,1",
            "Bob,,1,0,1,,",
            "'Jan 2,jan@example.org,,,0,,");
    refused(get(SHEET, server.member("Other", "organiser", "").token()), 403, "none of this group");
    assertThat(sheet(colleague).get(0)).startsWith("name,email,total (tournament),total,");
    theirs.post("organisers", colleague, player("Teacher")).expect(204);
    assertThat(sheet(teacher))
        .isEqualTo(sheet(server.operatorToken()))
        .contains("Ada,,,1,1,2,1662,1");
  }

  @Test
  void aTableOfThreeGivesItsPointsAndRatingsUnlessAMemberSitsThereTwice() {
    String teacher = server.member("Teacher", "organiser", "").token();
    String ada = server.member("Ada", "player", GROUP).token();
    String bob = server.member("Bob", "player", GROUP).token();
    String cy = server.member("Cy", "player", GROUP).token();
    String rook = bot(ada, "rook", "liars-dice");
    String pawn = bot(bob, "pawn", "liars-dice");
    playedInOrder(teacher, List.of(rook, pawn, cy), "club/rook", "Cy", "club/pawn");
    playedInOrder(teacher, List.of(rook, pawn, bob), "club/pawn", "Bob", "club/rook");
    assertThat(sheet(teacher))
        .containsExactly(
            "name,email,Cup,Cup (2),total,liars-dice rating,liars-dice rated matches",
            "Ada,,2,0,2,1711,1",
            "Bob,,0,2,2,1289,1",
            "Cy,,1,,1,,");
  }

  private void playedInOrder(String organiser, List<String> entrants, String... bestFirst) {
    server.advance(Duration.ofSeconds(1));
    Cup cup =
        cup(
            organiser,
            "'game': 'liars-dice', 'format': 'swiss', 'rounds': 1, 'games_per_pairing': 1, 'rated': true, 'group': '"
                + GROUP
                + "'");
    entrants.forEach(token -> cup.post("join", token, null).expect(204));
    TestTable table = cup.order("start").live(1).get(0);
    Play.everyoneActs(table);
    Cup.placeInOrder(table, bestFirst);
    cup.finished();
  }

  @Test
  void groupsAreForTheOrganiserRoleAndTheOperator() {
    String teacher = server.member("Teacher", "organiser", "").token();
    String ada = server.member("Ada", "player", GROUP).token();
    server.member("Bob", "player", "7B / Maths");
    assertThat(get("/api/groups", teacher).text())
        .isEqualTo("[{\"name\":\"7b / maths\",\"members\":2}]");
    String teachersBot = bot(teacher, "rook");
    for (String path : List.of("/api/groups", SHEET)) {
      get(path, null).expect(401);
      refused(get(path, ada), 403, "organiser role");
      refused(get(path, teachersBot), 403, "a person");
    }
    refused(get(SHEET + "s", teacher), 404, "Did you mean");
    refused(get("/api/groups/results.csv", teacher), 400, "\"group\" is missing");
  }
}
