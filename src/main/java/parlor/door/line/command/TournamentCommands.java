package parlor.door.line.command;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parlor.base.Code;
import parlor.base.HiddenNames;
import parlor.base.Json;
import parlor.base.Refusal;
import parlor.base.Spelling;
import parlor.door.json.TournamentJson;
import parlor.door.line.feed.StandingsText;
import parlor.door.line.feed.TextScreen;
import parlor.door.line.session.LineContext;
import parlor.door.line.session.LineSession;
import parlor.door.line.wire.Answer;
import parlor.door.line.wire.ErrorCode;
import parlor.door.line.wire.LineError;
import parlor.match.Player;
import parlor.tournament.Tournament;
import parlor.tournament.service.TournamentAccess;
import parlor.tournament.service.TournamentService;

/** The {@code tournament.*} commands. */
public record TournamentCommands(
    TournamentService tournaments, HiddenNames hiddenNames, Executor slowWork) {
  private static final String SOME_ID = "{\"id\": \"...\"}";
  private static final String ENTERED = "You are entered. Each match will start by itself.";

  /** Refuses a lobby to a player whom a tournament may call at any moment. */
  static void refuseEntrant(LineContext context, LineSession session) {
    context
        .competitions()
        .entrantIndex()
        .keepingFromLobby(session.player().id())
        .ifPresent(
            entry -> {
              String reason =
                  "You are in the tournament "
                      + Spelling.quote(context.hiddenNames().shown(entry.name()))
                      + ", whose matches start by themselves. Wait for them, or ";
              throw new LineError(
                      ErrorCode.IN_MATCH,
                      reason + "leave it.",
                      about("tournament.leave", entry.id()))
                  .inWords(reason + "type: leave tournament");
            });
  }

  private static String about(String command, String id) {
    return "REQ 1 " + command + " {\"id\": \"" + id + "\"}";
  }

  public void addTo(CommandRouter commands) {
    LineCommand.Needs login = LineCommand.Needs.LOGIN;
    commands
        .add(
            "tournament.list",
            login,
            "",
            "list the public tournaments, and your group's",
            this::list)
        .add(
            "tournament.join",
            login,
            SOME_ID,
            "enter a tournament, with its \"code\" if it has one",
            this::join)
        .add(
            "tournament.ask",
            login,
            SOME_ID,
            "ask the organiser to let you into a tournament",
            this::ask)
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

  private CompletableFuture<Answer> list(CommandCall call) {
    return tournaments
        .lists()
        .openTo(call.session().player().id())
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

  private static @Nullable String code(CommandCall call) {
    return call.data().optionalText("code").orElse(null);
  }

  private CompletableFuture<Answer> join(CommandCall call) {
    Player player = call.session().player();
    return tournaments
        .entries()
        .join(id(call), player, code(call), call.session().address())
        .thenApply(done -> Answer.saying(ENTERED))
        .exceptionally(
            failure -> {
              Refusal refusal = Refusal.of(failure);
              if ((refusal.code() == Code.FORBIDDEN || refusal.code() == Code.CONFLICT)
                  && tournaments
                      .findUnfinished(id(call))
                      .filter(
                          view ->
                              tournaments
                                  .entries()
                                  .shouldAsk(view.tournament(), player, code(call)))
                      .isPresent()) {
                throw new LineError(
                        LineError.of(refusal, "").code(),
                        refusal.getMessage(),
                        about("tournament.ask", id(call)))
                    .inWords(refusal.getMessage() + " To ask the organiser, type: ask");
              }
              throw refusal;
            });
  }

  private CompletableFuture<Answer> ask(CommandCall call) {
    Player player = call.session().player();
    return tournaments
        .entries()
        .ask(id(call), player, code(call), call.session().address())
        .thenCompose(done -> tournaments.find(id(call)))
        .thenApply(
            view -> {
              boolean waits =
                  view.tournament()
                      .applicantOf(other -> other.id().equals(player.id()))
                      .isPresent();
              return new Answer(
                  Json.object().put("status", waits ? "asked" : "in"),
                  List.of(
                      waits
                          ? "The organiser has your request. You will be told the answer."
                          : ENTERED));
            });
  }

  private CompletableFuture<Answer> leave(CommandCall call) {
    return tournaments
        .entries()
        .leave(id(call), call.session().credentials())
        .thenApply(done -> Answer.OK);
  }

  private CompletableFuture<Answer> standings(CommandCall call) {
    TournamentAccess.Reader reader =
        new TournamentAccess.Reader(
            call.session().player().id(), call.session().credentials(), List.of());
    return tournaments
        .find(id(call))
        .thenApplyAsync(
            view -> {
              tournaments.access().requireResults(reader, view.tournament());
              return TournamentJson.summary(view);
            },
            slowWork)
        .thenApply(data -> new Answer(data, StandingsText.of(data)));
  }
}
