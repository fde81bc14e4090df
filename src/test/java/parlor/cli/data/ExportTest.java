package parlor.cli.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import parlor.base.AddressQuota;
import parlor.base.HiddenNames;
import parlor.base.Json;
import parlor.cli.Ran;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.match.TimeControl;
import parlor.testing.Cup;
import parlor.testing.Play;
import parlor.testing.TestServer;
import picocli.CommandLine;

class ExportTest {
  @TempDir static Path data;
  private static TestServer server;

  @BeforeAll
  static void play() {
    server = new TestServer(data);
    Plan plan =
        Plan.of("tic-tac-toe", List.of(Player.guest("Zoë"), Player.guest("Ben")), TimeControl.NONE);
    Cup.firstWins(Play.open(server, plan));
    server.restart(Duration.ofHours(36));
    Cup.firstWins(Play.open(server, plan.asPrivate()));
    Play.moves(
        Play.open(server, Plan.of("connect4", Play.guests(2), TimeControl.NONE)),
        0,
        1,
        0,
        1,
        0,
        1,
        0);
    Cup.firstWins(
        server
            .openMirrorPair(
                Plan.of("tic-tac-toe", Play.guests(2), TimeControl.NONE), AddressQuota.NO_ADDRESS)
            .join()
            .get(0));
    server.signUp("Ben");
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  private static List<ObjectNode> export(String filters) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Ran.of(
            new CommandLine(new Export(new PrintStream(out))),
            Stream.concat(Stream.of("--data", data), Stream.of(filters.split(" ", -1))).toArray())
        .said();
    return out.toString(UTF_8).lines().map(Json::object).toList();
  }

  @ParameterizedTest
  @CsvSource({
    "--since 2027-01-01, m1 m2 m3 m4",
    "--game connect4, m3",
    "--game battleship, ''",
    "--player ZOË, m1 m2",
    "--player zoë --public, m1",
    "--player Ben, ''",
    "--until 2027-01-01, m1",
    "--since 2027-01-02 --until 2027-01-02 --game tic-tac-toe, m2 m4",
    "--since 2027-01-02T13:01+01:00, ''"
  })
  void filters(String filters, String ids) {
    assertThat(
            export(filters).stream()
                .map(record -> record.path("id").asText())
                .collect(Collectors.joining(" ")))
        .isEqualTo(ids);
  }

  @Test
  void aLineIsTheRecordThatTheServerGivesAndKeepsTheDiceOfALiveMirror() {
    List<ObjectNode> records = export("--public");
    records.forEach(
        record ->
            assertThat((JsonNode) record)
                .isEqualTo(server.http().get("/api/matches/" + record.path("id").asText()).json()));
    assertThat(records).map(record -> record.hasNonNull("seed")).containsExactly(true, true, false);
  }

  @Test
  void aHiddenNameIsExportedAsItsStandIn() {
    HiddenNames hiddenNames = server.services().accounts().hiddenNames();
    hiddenNames.hide("Zoë").join();
    try {
      String standIn = hiddenNames.shown("Zoë");
      assertThat(export("--player " + standIn))
          .hasSize(2)
          .allSatisfy(
              record -> assertThat(record.toString()).contains(standIn).doesNotContain("Zoë"));
    } finally {
      hiddenNames.unhide("Zoë").join();
    }
  }

  @Test
  void aWrongFilterIsNamed() {
    assertThat(Ran.parlor("export", "--data", data, "--game", "conect4").cause())
        .contains("Did you mean \"connect4\"?");
    assertThat(Ran.parlor("export", "--data", data, "--since", "May").cause())
        .contains("--since must be like");
  }
}
