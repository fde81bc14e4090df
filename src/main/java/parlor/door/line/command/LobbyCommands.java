package parlor.door.line.command;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import parlor.account.Credentials;
import parlor.base.Code;
import parlor.base.Json;
import parlor.base.Refusal;
import parlor.base.Spelling;
import parlor.base.Tokens;
import parlor.bots.house.HouseBots;
import parlor.door.json.ClockJson;
import parlor.door.line.session.FollowedMatches;
import parlor.door.line.session.LineContext;
import parlor.door.line.session.LineSession;
import parlor.door.line.session.LineSessions;
import parlor.door.line.wire.Answer;
import parlor.door.line.wire.ErrorCode;
import parlor.door.line.wire.Examples;
import parlor.door.line.wire.LineError;
import parlor.game.Game;
import parlor.game.GameInfo;
import parlor.lobby.Lobby;
import parlor.match.Ids;
import parlor.match.Match;
import parlor.match.Plan;
import parlor.net.json.Fields;
import parlor.play.Seat;
import parlor.table.message.SeatId;
import parlor.table.message.TableCommand;

/** The {@code lobby.*} commands. */
public record LobbyCommands(
    LineContext context, LineSessions sessions, FollowedMatches followedMatches) {

  private static final String SOME_GAME = "tic-tac-toe";

  public void addTo(CommandRouter commands) {
    LineCommand.Needs login = LineCommand.Needs.LOGIN;
    String game = "{\"game\": \"" + SOME_GAME + "\"";
    commands
        .add(
            "lobby.list",
            login,
            "",
            "list the games, their bots and the live matches",
            call -> new LobbyList(context).answer().now())
        .add(
            "lobby.who",
            login,
            "",
            "list the people who are here",
            call -> new PeopleList(context, sessions).answer().now())
        .add(
            "lobby.play",
            login,
            game + ", \"against\": \"house/greedy\"}",
            "play against a bot",
            seeking(this::play))
        .add(
            "lobby.subscribe",
            login,
            game + "}",
            "enter a lobby, which a \"room\" makes private",
            seeking(this::subscribe))
        .add(
            "lobby.ready", login, "", "say that you are ready, or play again", seeking(this::ready))
        .add("lobby.leave", login, "", "leave the lobby", free(this::leave))
        .add(
            "lobby.join",
            login,
            "{\"invite\": \"...\"}",
            "take a seat by its \"invite\" or \"token\"",
            seeking(this::join))
        .add("lobby.cancel", login, "", "close the table at which you wait", this::cancel);
  }

  static void refuseInMatch(LineSessions sessions, LineSession session) {
    if (sessions.seats().isBusy(session)) {
      throw session
          .playing()
          .map(binding -> Ids.match(binding.followed().id()))
          .map(
              match ->
                  new LineError(
                          ErrorCode.IN_MATCH,
                          "You are in match " + match + ". Finish it first, or give it up.",
                          "REQ 1 " + match + " game.forfeit")
                      .inWords("You are in a match. Finish it first, or type: resign"))
          .orElseGet(() -> new LineError(ErrorCode.IN_MATCH, "Your match is starting."));
    }
  }

  /** A command for a player who is in no match, and so shows that the last result has arrived. */
  private LineCommand.Handler free(LineCommand.Handler handler) {
    return call -> {
      refuseInMatch(sessions, call.session());
      call.client().clientFeed().settle(call.session());
      return handler.run(call);
    };
  }

  /** A command that leads to a match, and so is also not for a tournament's entrant. */
  LineCommand.Handler seeking(LineCommand.Handler handler) {
    return free(
        call -> {
          TournamentCommands.refuseEntrant(context, call.session());
          return handler.run(call);
        });
  }

  private Game<?> game(CommandCall call) {
    try {
      return context.catalog().require(call.data().text("game"));
    } catch (Refusal refusal) {
      List<String> games =
          context.catalog().games().stream().map(game -> game.info().id()).toList();
      String meant =
          Spelling.nearest(call.data().json().path("game").asText(), games).orElse(SOME_GAME);
      throw new LineError(
          ErrorCode.UNKNOWN_GAME,
          refusal.getMessage(),
          call.command().equals("lobby.play") ? Examples.play(meant) : Examples.subscribe(meant));
    }
  }

  private CompletableFuture<Answer> subscribe(CommandCall call) {
    String game = game(call).info().id();
    Lobby lobby =
        call.data()
            .optionalText("room")
            .map(room -> Lobby.room(game, room))
            .orElseGet(() -> context.queues().publicLobby(game, ClockJson.read(call.data())));
    try {
      context.queues().enter(call.session().member(), lobby);
      leaveIfSeated(call.session());
    } catch (Refusal refusal) {
      throw notAdmitted(refusal);
    }
    call.session().setLastLobby(lobby);
    return Answer.OK.now();
  }

  private CompletableFuture<Answer> ready(CommandCall call) {
    Lobby lobby =
        call.session()
            .lastLobby()
            .orElseThrow(
                () ->
                    new LineError(
                        ErrorCode.AUTH_FAILED,
                        "Enter a lobby first.",
                        Examples.subscribe(SOME_GAME)));
    try {
      CompletableFuture<?> ready = context.queues().ready(call.session().member(), lobby);
      leaveIfSeated(call.session());
      return ready.thenApply(done -> Answer.OK);
    } catch (Refusal refusal) {
      throw notAdmitted(refusal);
    }
  }

  /** Its match may have started just before it entered, when it had no lobby to be taken out of. */
  private void leaveIfSeated(LineSession session) {
    if (session.isPlaying()) {
      context.queues().leave(session.player().id());
    }
  }

  private static LineError notAdmitted(Refusal refusal) {
    return new LineError(
        refusal.code() == Code.AT_CAPACITY ? ErrorCode.LOBBY_FULL : ErrorCode.IN_MATCH,
        refusal.getMessage());
  }

  private CompletableFuture<Answer> leave(CommandCall call) {
    leaveLobby(call.session());
    return Answer.OK.now();
  }

  /** Once it has left, no lobby can seat it; but one may have done so just before. */
  void leaveLobby(LineSession session) {
    context.queues().leave(session.player().id());
    refuseInMatch(sessions, session);
    session.setLastLobby(null);
  }

  private CompletableFuture<Answer> play(CommandCall call) {
    Game<?> game = game(call);
    LineSession session = call.session();
    Plan plan =
        context
            .matchmaking()
            .opponents()
            .planAgainst(session.player(), game, opponents(call.data(), game));
    context.creations().accept(session.address());
    leaveLobby(session);
    return context.play().open(plan, session.address()).thenApply(opened -> Answer.OK);
  }

  private List<String> opponents(Fields data, Game<?> game) {
    GameInfo info = game.info();
    if (data.json().path("against").isArray()) {
      List<String> names = data.texts("against");
      if (names.size() < info.minSeats() - 1 || names.size() >= info.maxSeats()) {
        String range = info.minSeats() == info.maxSeats() ? "" : " to " + (info.maxSeats() - 1);
        throw data.invalid(
            "against", "must name " + (info.minSeats() - 1) + range + " in this game");
      }
      return names;
    }
    return HouseBots.opponents(context.catalog(), game, data.optionalText("against"));
  }

  private CompletableFuture<Answer> join(CommandCall call) {
    LineSession session = call.session();
    Optional<String> token = call.data().optionalText("token").map(String::strip);
    CompletableFuture<Long> table =
        token.isPresent()
            ? joinByToken(session, token.get())
            : joinByInvite(session, call.data().text("invite").strip());
    return table
        .thenApply(
            id ->
                followedMatches
                    .follow(id)
                    .flatMap(now -> context.play().seatIn(now, session.credentials()))
                    .orElseThrow(LobbyCommands::noSeat))
        .thenApply(LobbyCommands::joined);
  }

  /** Gives the table's id. */
  private CompletableFuture<Long> joinByToken(LineSession session, String token) {
    Credentials credentials = Credentials.ofToken(token);
    Seat seat =
        context
            .play()
            .ofToken(Tokens.hash(token))
            .filter(found -> !found.isDone())
            .flatMap(found -> context.play().seatIn(found, credentials))
            .orElseThrow(LobbyCommands::noSeat);
    refuseSecondSeat(session, seat);
    leaveLobby(session);
    return sessions
        .claimSeat(session, Tokens.hash(token))
        .thenApply(durable -> seat.snapshot().table());
  }

  private CompletableFuture<Answer> cancel(CommandCall call) {
    Seat seat =
        sessions.seats().tablesOf(call.session()).stream()
            .filter(snapshot -> !snapshot.match().plan().isFull())
            .flatMap(snapshot -> sessions.seats().seatsIn(snapshot, call.session()).stream())
            .reduce((earlier, later) -> later)
            .orElseThrow(() -> new Refusal(Code.NOT_FOUND, "You wait at no table."));
    return context.play().send(new TableCommand.Cancel(seat.id())).thenApply(done -> Answer.OK);
  }

  private static Refusal noSeat() {
    return new Refusal(
        Code.NOT_FOUND,
        "No seat has that token: its match may be over, or its account's token replaced.");
  }

  /** People pass an invite on as the page's address, which ends in its code. */
  private CompletableFuture<Long> joinByInvite(LineSession session, String invite) {
    String code = invite.substring(invite.lastIndexOf('/') + 1);
    refuseSecondSeat(session, context.play().invitedTo(code));
    leaveLobby(session);
    return context.play().accept(code, session.player()).thenApply(SeatId::table);
  }

  private void refuseSecondSeat(LineSession session, Seat wanted) {
    if (context.play().seatsIn(wanted.snapshot(), session.credentials()).stream()
        .anyMatch(held -> held.number() != wanted.number())) {
      throw new LineError(ErrorCode.IN_MATCH, "You hold a seat at that table already.");
    }
  }

  private static Answer joined(Seat seat) {
    Match match = seat.match();
    return new Answer(
        Json.object()
            .put("table", Ids.table(match.header().table()))
            .put("seat", seat.number())
            .put("player", match.names().get(seat.number())),
        match.isStarted() ? List.of() : List.of("The match starts when every seat is taken."));
  }
}
