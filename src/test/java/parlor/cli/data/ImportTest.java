package parlor.cli.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import parlor.account.WithAccounts;
import parlor.account.roster.Roster;
import parlor.cli.Ran;
import parlor.testing.RawHttp;

/** {@code parlor admin import}, and the commands for members. */
class ImportTest extends WithAccounts {
  private static final String CLASS =
      "name,email,group,role\nAda,ada@example.org,7b,organiser\n-Ben,,7b,\n";

  private Ran run(String... words) {
    return Ran.admin(server.data(), words);
  }

  private Ran importing(String csv, String... flags) throws IOException {
    Path file = Files.writeString(folder.resolve("roster.csv"), csv);
    return run(
        Stream.concat(Stream.of("import", file.toString()), Stream.of(flags))
            .toArray(String[]::new));
  }

  private static String link(String csv, int row) {
    return csv.lines().toList().get(row).split(",", -1)[1];
  }

  private List<String> members() {
    return run("members").said().lines().skip(1).map(line -> line.replaceAll(" +", " ")).toList();
  }

  @Test
  void itPrintsLinksAndPrintsTheSameOnesUntilTheyAreUsed() throws IOException {
    String links = importing(CLASS).said();
    assertThat(links).matches("name,link\r\nAda,http://\\S+/sign-in#code=\\S+\r\n'-Ben,http\\S+");
    assertThat(importing(CLASS).said()).isEqualTo(links);
    assertThat(importing(CLASS, "--email").said())
        .startsWith("name,link,email")
        .contains(",ada@example.org");
    String ada = token(use(link(links, 1)).expect(200));
    assertThat(me(ada).toString()).contains("\"role\":\"organiser\"", "\"group\":\"7b\"");
    assertThat(link(importing(CLASS).said(), 1)).isEmpty();

    server.restart(Duration.ofDays(31));
    http = server.http();
    use(link(links, 2)).expect(401);
    String later = importing(CLASS).said();
    assertThat(link(later, 1)).isEmpty();
    use(link(later, 2)).expect(200);
    me(ada);
  }

  @Test
  void thoseFromAnEarlierImportStayAsTheyAre() throws IOException {
    importing(CLASS).said();
    List<String> before = members();
    Ran again =
        importing(
            "name,email,group,role\nAda King,ADA@example.org,8c,player\n-ben,ben@example.org,,organiser\nCy,,,\n");
    assertThat(again.said().lines())
        .map(line -> line.split(",", -1)[0])
        .containsExactly("name", "Ada", "'-Ben", "Cy");
    assertThat(link(again.out(), 1)).as("matched by email").isNotEmpty();
    assertThat(link(again.out(), 2)).as("perhaps a namesake").isEmpty();
    assertThat(again.err())
        .contains("Row 2 differs", "Row 3 differs", "New members: 1, known already: 2");
    assertThat(members()).hasSize(3).containsAll(before);
  }

  @Test
  void anyOtherClashImportsNothingAndGivesNobodyARole() throws IOException {
    importing(CLASS).said();
    String squatter = account("Ms Roe");
    Ran refused =
        importing(
            """
        name,email,role
        Cy,cy@example.org,
        ms roe,roe@example.org,organiser
        Ada,other@example.org,
        \u0410da,,
        CY,,
        Dee,cy@example.org,
        """);
    assertThat(refused.exit()).isEqualTo(1);
    assertThat(refused.out()).isEmpty();
    assertThat(refused.err())
        .containsSubsequence(
            "Nothing was imported",
            "Row 3",
            "no member",
            "Row 4",
            "another email",
            "Row 5",
            "looks like",
            "Row 6: Row 2 has the name",
            "Row 7: Row 2 has this email");
    assertThat(members()).hasSize(2);
    assertThat(me(squatter).path("role").isNull()).isTrue();
    account("Cy");
    run("delete", "Ms Roe").said();
    importing("name,role\nMs Roe,organiser").said();
    http.get("/api/me", squatter).expect(401);
  }

  @Test
  void anImportThatCannotBeStoredLeavesNothing() throws Exception {
    try (AutoCloseable broken = server.breakStore()) {
      assertThat(importing(CLASS).exit()).isEqualTo(1);
    }
    assertThat(members()).isEmpty();
    await().until(() -> importing(CLASS).err().contains("New members: 2"));
  }

  @Test
  void theLargestRosterIsTakenFromTheOperatorAlone() throws IOException {
    String csv =
        IntStream.range(0, Roster.MAX_PEOPLE)
            .mapToObj(
                number -> "Pupil " + number + ",pupil" + number + "@example.org," + "x".repeat(300))
            .collect(Collectors.joining("\n", "name,email,note\n", ""));
    assertThat(importing(csv).said()).hasLineCount(1 + Roster.MAX_PEOPLE);
    assertThat(importing(csv + csv).cause()).contains("2 MiB");
    try (RawHttp stranger = new RawHttp(server.httpPort())) {
      assertThat(
              stranger
                  .send(RawHttp.head("POST /admin/import", "Content-Length: 100000") + "\r\n")
                  .answer()
                  .status())
          .isEqualTo(413);
    }
    assertThat(run("import", "nowhere.csv").cause()).contains("nowhere.csv is not there");
  }

  @Test
  void anAccountIsMadeAMemberAndChangedByHand() throws IOException {
    importing(CLASS).said();
    String cy = account("Cy");
    assertThat(run("member", "cy", "--email", "ada@example.org").cause())
        .contains("\"Ada\" has that email");
    run("member", "cy", "--group", "7b", "--email", "cy@example.org").said();
    run("member", "Cy", "--role", "organiser", "--group", "").said();
    assertThat(me(cy).toString())
        .contains("\"role\":\"organiser\",\"group\":null,\"email\":\"cy@example.org\"");
    assertThat(members()).contains("-Ben player 7b never -");
    use(run("link", "Cy").said()).expect(200);
    String console = run("console").said();
    assertThat(console).startsWith(server.url() + "/console#code=");
    post("/admin/console/sign-in", null, "{'code': '" + console + "'}").expect(200);
  }
}
