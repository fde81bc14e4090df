package parlor.door.line.command;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import parlor.base.HiddenNames;
import parlor.base.Json;
import parlor.base.Spelling;
import parlor.door.json.TournamentJson;
import parlor.door.line.feed.StandingsText;
import parlor.door.line.feed.TextScreen;
import parlor.door.line.session.LineContext;
import parlor.door.line.session.LineSession;
import parlor.door.line.wire.ErrorCode;
import parlor.door.line.wire.LineError;
import parlor.tournament.Tournament;
import parlor.tournament.service.TournamentService;

/** The {@code tournament.*} commands. */
public record TournamentCommands(
    TournamentService tournaments, HiddenNames hiddenNames, Executor slowWork) {
  private static final String SOME_ID = "{\"id\": \"...\"}";

  /** Refuses a lobby to a player whom a tournament may call at any moment. */
  static void refuseEntrant(LineContext context, LineSession session) {
    context
        .competitions()
        .entrantIndex()
        .keepingFromLobby(session.player().id())
        .ifPresent(
            entry -> {
              throw new LineError(
                  ErrorCode.IN_MATCH,
                  "You are in the tournament "
                      + Spelling.quote(context.hiddenNames().shown(entry.name()))
                      + ", whose matches start by themselves. Wait for them, or leave it.",
                  about("tournament.leave", entry.id()));
            });
  }

  private static String about(String command, String id) {
    return "REQ 1 " + command + " {\"id\": \"" + id + "\"}";
  }

  public void addTo(CommandRouter commands) {
    LineCommand.Needs login = LineCommand.Needs.LOGIN;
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

  private static String id(CommandCall call) {
    return call.data().text("id").strip();
  }

  private CompletableFuture<Answer> list() {
    return tournaments
        .listed()
        .thenApply(
            listings -> {
              ObjectNode data = Json.object();
              listings.stream()
                  .map(listing -> TournamentJson.listing(listing, hiddenNames))
                  .forEach(data.putArray("tournaments")::add);
              List<String> text =
                  listings.stream()
                      .map(Tournament.Listing::head)
                      .filter(head -> head.state() == Tournament.State.OPEN)
                      .flatMap(
                          head ->
                              Stream.of(
                                  "To enter "
                                      + head.setup().shownName(hiddenNames)
                                      + " ("
                                      + head.setup().game()
                                      + "):",
                                  TextScreen.toType(about("tournament.join", head.id()))))
                      .toList();
              return new Answer(
                  data, text.isEmpty() ? List.of("No tournament is open for entries.") : text);
            });
  }

  private CompletableFuture<Answer> join(CommandCall call) {
    return tournaments
        .join(
            id(call),
            call.session().player(),
            call.data().optionalText("code").orElse(null),
            call.session().address())
        .thenApply(done -> Answer.saying("You are entered. Each match will start by itself."));
  }

  private CompletableFuture<Answer> leave(CommandCall call) {
    return tournaments.leave(id(call), call.session().credentials()).thenApply(done -> Answer.OK);
  }

  private CompletableFuture<Answer> standings(CommandCall call) {
    return tournaments
        .find(id(call))
        .thenApplyAsync(TournamentJson::summary, slowWork)
        .thenApply(data -> new Answer(data, StandingsText.of(data)));
  }
}
