package parlor.door.line;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import parlor.arena.Reports;
import parlor.arena.Roster;
import parlor.arena.Tournament;
import parlor.arena.Tournaments;
import parlor.base.HiddenNames;
import parlor.base.Json;
import parlor.base.Spelling;

/** The {@code tournament.*} commands. */
record TournamentCommands(Tournaments tournaments) {
  private static final String SOME_ID = "{\"id\": \"...\"}";

  /** Refuses a lobby to a player whom a tournament may call at any moment. */
  static void refuseEntrant(Roster roster, Session session) {
    roster
        .keepingFromLobby(session.player().id())
        .ifPresent(
            entry -> {
              throw new Rejection(
                  LineCode.IN_MATCH,
                  "You are in the tournament "
                      + Spelling.quote(HiddenNames.shown(entry.name()))
                      + ", whose matches start by themselves. Wait for them, or leave it.",
                  about("tournament.leave", entry.id()));
            });
  }

  private static String about(String command, String id) {
    return "REQ 1 " + command + " {\"id\": \"" + id + "\"}";
  }

  void addTo(Commands commands) {
    Command.Needs login = Command.Needs.LOGIN;
    commands
        .add("tournament.list", login, "", "list the public tournaments", call -> list())
        .add(
            "tournament.join",
            login,
            SOME_ID,
            "enter a tournament, with its \"code\" if it has one",
            this::join)
        .add(
            "tournament.leave",
            login,
            SOME_ID,
            "leave a tournament, and forfeit what remains",
            this::leave)
        .add(
            "tournament.standings",
            login,
            SOME_ID,
            "see a tournament's standings",
            this::standings);
  }

  private static String id(Call call) {
    return call.data().text("id").strip();
  }

  private CompletableFuture<Answer> list() {
    return tournaments
        .listed()
        .thenApply(
            listings -> {
              ObjectNode data = Json.object();
              listings.stream().map(Reports::listing).forEach(data.putArray("tournaments")::add);
              List<String> text =
                  listings.stream()
                      .map(Tournament.Listing::head)
                      .filter(head -> head.state() == Tournament.State.OPEN)
                      .flatMap(
                          head ->
                              Stream.of(
                                  "To enter "
                                      + head.setup().shownName()
                                      + " ("
                                      + head.setup().game()
                                      + "):",
                                  Screen.toType(about("tournament.join", head.id()))))
                      .toList();
              return new Answer(
                  data, text.isEmpty() ? List.of("No tournament is open for entries.") : text);
            });
  }

  private CompletableFuture<Answer> join(Call call) {
    return tournaments
        .join(
            id(call),
            call.session().player(),
            call.data().optionalText("code").orElse(null),
            call.session().address())
        .thenApply(done -> Answer.saying("You are entered. Each match will start by itself."));
  }

  private CompletableFuture<Answer> leave(Call call) {
    return tournaments.leave(id(call), call.session().claim()).thenApply(done -> Answer.OK);
  }

  private CompletableFuture<Answer> standings(Call call) {
    return tournaments
        .find(id(call))
        .thenApply(
            scene -> {
              ObjectNode data = Reports.summary(scene);
              return new Answer(data, text(data));
            });
  }

  static List<String> text(ObjectNode report) {
    JsonNode winner = report.path("winner");
    Stream<String> verdict =
        report.path("state").asText().equals(Tournament.State.FINISHED.word())
            ? Stream.of(winner.isNull() ? "It has no winner." : winner.asText() + " wins.")
            : Stream.empty();
    return Stream.concat(
            report.path("standings").valueStream().map(TournamentCommands::line), verdict)
        .toList();
  }

  private static String line(JsonNode row) {
    String status = row.path("status").asText();
    String mark = !status.equals("in") ? status : row.path("absent").asBoolean() ? "absent" : "";
    return String.format(
        Locale.ROOT,
        "%3d. %6s  %s%s",
        row.path("rank").asInt(),
        row.path("points"),
        row.path("player").asText(),
        mark.isEmpty() ? "" : " (" + mark + ")");
  }
}
