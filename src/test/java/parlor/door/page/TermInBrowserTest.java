package parlor.door.page;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import parlor.testing.Http;
import parlor.testing.Needs;
import parlor.testing.Ports;
import parlor.testing.Tab;
import parlor.testing.TestServer;

/** Follows docs/term.md, on a server for members that lives under a path. */
class TermInBrowserTest {
  private static final String PASSWORD = "tea at four";

  @TempDir Path folder;
  private final int port = Ports.next();
  private final String url = "http://127.0.0.1:" + port + "/parlor";
  private String manual;

  @Test
  @Timeout(180)
  void aClassGoesFromItsRosterToTheFinalSheet() throws Exception {
    List.of("curl", "python3").forEach(Needs::program);
    manual = Files.readString(Path.of("docs/term.md"));
    try (TestServer server =
            new TestServer(
                folder.resolve("data"),
                fromManual("--set ([^ `]+)"),
                "http-port=" + port,
                "http.public-url=" + url);
        Tab laptop = new Tab(server);
        Tab room = new Tab(server);
        Tab ada = new Tab(server);
        Tab zoe = new Tab(server)) {
      Map<String, String> links = importRoster();
      askAStrangerToSignIn(room);
      laptop.signIn(links.get("Ms Roe"), "Ms Roe");
      ada.signIn(links.get("Ada"), "Ada");
      zoe.signIn(links.get("Zoë"), "Zoë");
      zoe.field("New password").fill(PASSWORD);
      zoe.button("Save").click();
      zoe.awaitText("h2:has-text('password')", "Change");

      String week1 = create(laptop, "Week 1");
      room.open(laptop.field("Projector link").inputValue());
      ada.link("Tournaments").click();
      ada.field("Join code").fill(room.find(".typed-code").innerText().toLowerCase(Locale.ROOT));
      ada.assertAccessible();
      ada.button("Find").click();
      ada.button("Join").click();
      zoe.link("Tournaments").click();
      zoe.find(".matches a:has-text('Week 1')").click();
      zoe.button("Join").click();
      laptop.awaitText(".tournament > h2", "2 entrants, 2 connected");
      laptop.button("Start").click();
      ada.cell("Cell 4").click();
      room.advanceUntil(Duration.ofMillis(250), () -> room.find(".stage .cross").count() == 1);

      admitALatecomer(laptop, room, links.get("Cy"), week1);
      room.find("#who a").click();
      room.confirm("Sign out");
      zoe.button("Forfeit").click();
      zoe.button("Yes, forfeit").click();
      ada.awaitText("tr.own .points", "1");

      // The teacher goes on from a second device: the room's computer, which Cy has left.
      laptop.find("#who a").click();
      laptop.button("Add a device").click();
      room.open(week1);
      room.field("Code or token").fill(laptop.find(".typed-code").innerText());
      room.button("Use it").click();
      room.confirm("Finish early");
      room.awaitText(".stage-line", "Finished: Ada wins");
      room.assertAccessible();
      assertThat(room.download("Download CSV")).contains("1,Ada,1,");
      room.find(".match-links a").first().click();
      assertThat(room.download("Download record")).contains("forfeit");

      playAWeekOfBots(laptop, zoe);
      ada.link("History").click();
      ada.awaitText(".matches", "zoe/bot");
      ada.button("Yours").click();
      ada.awaitCount(".matches li:has-text('zoe/bot')", 0);
      ada.awaitText(".matches", "Ada wins");
      laptop.link("Tournaments").click();
      assertThat(laptop.download("Final sheet of 7b").lines())
          .anyMatch(line -> line.contains("Week 1,Week 2,total"))
          .anyMatch(line -> line.startsWith("Ada,,1,,1"))
          .hasSize(4);
    }
  }

  private String fromManual(String regex) {
    return Pattern.compile(regex).matcher(manual).results().findFirst().orElseThrow().group(1);
  }

  private Map<String, String> importRoster() throws Exception {
    Files.writeString(
        folder.resolve("roster.csv"),
        fromManual("(?s)```csv\n(.*?) *```").replaceAll("(?m)^ +", ""));
    String parlor =
        "'%s' -XX:TieredStopAtLevel=1 -cp '%s' parlor.cli.Main"
            .formatted(
                Path.of(System.getProperty("java.home"), "bin", "java"),
                System.getProperty("java.class.path"));
    try (Terminal terminal =
        new Terminal(
            folder, fromManual("(?s)```sh\n(.*?)```").replace("java -jar parlor.jar", parlor))) {
      assertThat(terminal.shell.waitFor()).as(terminal.output()).isZero();
    }
    return Files.readAllLines(folder.resolve("links.csv")).stream()
        .map(line -> line.split(","))
        .collect(toMap(cells -> cells[0], cells -> cells[1]));
  }

  private void askAStrangerToSignIn(Tab tab) {
    for (String path : List.of("/", "/tournaments/x/projector")) {
      tab.open(url + path);
      tab.awaitText(".sign-in", "This server is for its members");
    }
    assertThat(tab.button("Make an account").count()).isZero();
  }

  private static String create(Tab teacher, String name) {
    teacher.link("Tournaments").click();
    teacher.link("New tournament").click();
    teacher.field("Tournament's name").fill(name);
    teacher.find("select").selectOption("Group 7b");
    teacher.field("Tic-tac-toe").check();
    teacher.field("Round robin").check();
    teacher.field("Matches a pairing").fill("1");
    teacher.field("Seconds a turn").fill("600");
    teacher.field("house/random").fill(name.equals("Week 2") ? "1" : "0");
    teacher.field("Rated").check();
    teacher.button("Create").click();
    return teacher.field("Link for entrants").inputValue();
  }

  private static void admitALatecomer(Tab teacher, Tab cy, String link, String tournament) {
    cy.signIn(link, "Cy");
    cy.open(tournament);
    cy.awaitText(".panel:has(h2)", "It has started");
    cy.button("Ask to be let in").click();
    cy.awaitText("[role=status]", "You have asked");
    teacher.button("Let in Cy").waitFor();
    teacher.assertAccessible();
    teacher.button("Let in Cy").click();
    teacher.confirm("Remove Cy");
    cy.awaitText("[role=status]", "has removed you");
    teacher.button("Take back Cy").click();
    cy.button("Leave").waitFor();
  }

  private void playAWeekOfBots(Tab teacher, Tab pupil) throws IOException {
    pupil.open(create(teacher, "Week 2"));
    pupil.find("summary:text('Enter your bot')").click();
    pupil.button("Get the lines").click();
    String lines = pupil.field("Lines to paste").inputValue();
    pupil.assertAccessible();
    Path work = Files.createDirectory(folder.resolve("zoe"));
    try (Terminal first = new Terminal(work, lines)) {
      first.awaitOutput("Playing as zoe/bot");
    }
    pupil.awaitText(".bot-entry", "zoe/bot is entered");
    teacher.confirm("Remove zoe/bot");
    teacher.button("Take back zoe/bot").waitFor();
    Path script = work.resolve("bot.py");
    Files.writeString(script, Files.readString(script).replace("Playing as", "Her own work as"));
    try (Terminal second = new Terminal(work, lines)) {
      second.awaitOutput("Her own work as zoe/bot");
      assertThat(second.output()).startsWith("The organiser has removed you");
      teacher.button("Take back zoe/bot").click();
      teacher.awaitCount(".entrants li", 2);
      teacher.button("Start").click();
      teacher.awaitText(".stage-line", "Finished");
    }

    pupil.find("#who a").click();
    pupil.button("Manage zoe/bot").click();
    pupil.field("Ladder").selectOption("Tic-tac-toe");
    pupil.button("Join the ladder").click();
    pupil.awaitText(".bots", "on the ladder of Tic-tac-toe");
  }

  /** Lines pasted into sh. */
  private static final class Terminal implements AutoCloseable {
    private final Path log;
    private final Process shell;

    Terminal(Path folder, String lines) throws IOException {
      log = Files.createTempFile(folder, "terminal", ".log");
      shell =
          new ProcessBuilder(Needs.program("sh").toString(), "-c", lines)
              .directory(folder.toFile())
              .redirectErrorStream(true)
              .redirectOutput(log.toFile())
              .start();
    }

    String output() throws IOException {
      return Files.readString(log);
    }

    void awaitOutput(String text) {
      await()
          .pollInterval(Duration.ofMillis(20))
          .atMost(Http.PATIENCE)
          .untilAsserted(() -> assertThat(output()).contains(text));
    }

    @Override
    public void close() {
      shell.descendants().forEach(ProcessHandle::destroyForcibly);
      shell.destroyForcibly().onExit().join();
    }
  }
}
