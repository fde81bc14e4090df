package parlor.door.line;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import parlor.account.Account;
import parlor.base.Code;
import parlor.base.Json;
import parlor.base.Refusal;
import parlor.base.Spelling;
import parlor.base.Tokens;
import parlor.door.net.Fields;
import parlor.game.Game;
import parlor.game.GameInfo;
import parlor.house.HouseBots;
import parlor.lobby.Lobby;
import parlor.lobby.Queues;
import parlor.table.Claim;
import parlor.table.Ids;
import parlor.table.Match;
import parlor.table.Plan;
import parlor.table.Player;
import parlor.table.Standing;
import parlor.table.Table;
import parlor.table.TimeControl;

/** The {@code lobby.*} commands. */
final class LobbyCommands {
  static final String READY = "REQ 1 lobby.ready";

  private static final String SOME_GAME = "tic-tac-toe";

  private final LineDoor.Parts parts;
  private final Duration botTurnCap;
  private final Sessions sessions;
  private final Queues<Session> queues;
  private final Parties parties;

  LobbyCommands(
      LineDoor.Parts parts,
      Duration botTurnCap,
      Sessions sessions,
      Queues<Session> queues,
      Parties parties) {
    this.parts = parts;
    this.botTurnCap = botTurnCap;
    this.sessions = sessions;
    this.queues = queues;
    this.parties = parties;
  }

  static String subscribe(String game) {
    return "REQ 1 lobby.subscribe {\"game\": \"" + game + "\"}";
  }

  static String play(String game) {
    return "REQ 1 lobby.play {\"game\": \"" + game + "\"}";
  }

  void addTo(Commands commands) {
    Command.Needs login = Command.Needs.LOGIN;
    String game = "{\"game\": \"" + SOME_GAME + "\"";
    commands
        .add(
            "lobby.list",
            login,
            "",
            "list the games, their bots and the live matches",
            call -> new LobbyList(parts, queues).answer().now())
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
            seeking(this::join));
  }

  static void refuseInMatch(Queues<Session> queues, Session session) {
    if (queues.isBusy(session)) {
      throw session
          .playing()
          .map(place -> Ids.match(place.party().id()))
          .map(
              match ->
                  new Rejection(
                      LineCode.IN_MATCH,
                      "You are in match " + match + ". Finish it first, or give it up.",
                      "REQ 1 " + match + " game.forfeit"))
          .orElseGet(() -> new Rejection(LineCode.IN_MATCH, "Your match is starting."));
    }
  }

  /** A command for a player who is in no match, and so shows that the last result has arrived. */
  private Command.Handler free(Command.Handler handler) {
    return call -> {
      refuseInMatch(queues, call.session());
      call.client().news().settle(call.session());
      return handler.run(call);
    };
  }

  /** A command that leads to a match, and so is also not for a tournament's entrant. */
  private Command.Handler seeking(Command.Handler handler) {
    return free(
        call -> {
          TournamentCommands.refuseEntrant(parts.arena().roster(), call.session());
          return handler.run(call);
        });
  }

  private Game<?> game(Call call) {
    try {
      return parts.catalog().require(call.data().text("game"));
    } catch (Refusal refusal) {
      List<String> games = parts.catalog().games().stream().map(game -> game.info().id()).toList();
      String meant =
          Spelling.nearest(call.data().json().path("game").asText(), games).orElse(SOME_GAME);
      throw new Rejection(
          LineCode.UNKNOWN_GAME,
          refusal.getMessage(),
          call.command().equals("lobby.play") ? play(meant) : subscribe(meant));
    }
  }

  private CompletableFuture<Answer> subscribe(Call call) {
    String game = game(call).info().id();
    Lobby lobby =
        call.data()
            .optionalText("room")
            .map(room -> Lobby.room(game, room))
            .orElse(new Lobby(game, null));
    try {
      queues.enter(call.session(), lobby);
    } catch (Refusal refusal) {
      throw notAdmitted(refusal);
    }
    call.session().setLastLobby(lobby);
    return Answer.OK.now();
  }

  private CompletableFuture<Answer> ready(Call call) {
    Lobby lobby =
        call.session()
            .lastLobby()
            .orElseThrow(
                () ->
                    new Rejection(
                        LineCode.AUTH_FAILED, "Enter a lobby first.", subscribe(SOME_GAME)));
    try {
      return queues.ready(call.session(), lobby).thenApply(done -> Answer.OK);
    } catch (Refusal refusal) {
      throw notAdmitted(refusal);
    }
  }

  private static Rejection notAdmitted(Refusal refusal) {
    return new Rejection(
        refusal.code() == Code.AT_CAPACITY ? LineCode.LOBBY_FULL : LineCode.IN_MATCH,
        refusal.getMessage());
  }

  private CompletableFuture<Answer> leave(Call call) {
    leaveLobby(call.session());
    return Answer.OK.now();
  }

  /** Once it has left, no lobby can seat it; but one may have done so just before. */
  private void leaveLobby(Session session) {
    queues.leave(session);
    refuseInMatch(queues, session);
    session.setLastLobby(null);
  }

  private CompletableFuture<Answer> play(Call call) {
    Game<?> game = game(call);
    String id = game.info().id();
    Session session = call.session();
    List<Player> seats = new ArrayList<>(List.of(session.player()));
    opponents(call.data(), game).forEach(name -> seats.add(opponent(game, name, session)));
    TimeControl clock = parts.turnLimit().apply(id);
    Plan plan =
        seats.stream().skip(1).allMatch(Player::isHouse)
            ? Plan.of(id, seats, clock).asPrivate()
            : Plan.of(id, seats, clock.isLimited() ? clock : TimeControl.capped(botTurnCap));
    parts.creations().accept(session.address());
    leaveLobby(session);
    return parts
        .tables()
        .open(plan, session.address())
        .thenCompose(parties::follow)
        .thenApply(standing -> Answer.OK);
  }

  /** One house bot takes every seat that must be filled, and the house fills up for another bot. */
  private static List<String> opponents(Fields data, Game<?> game) {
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
    String named = data.optionalText("against").orElse(HouseBots.usual(game));
    String filler = HouseBots.isHouseName(named) ? named : HouseBots.usual(game);
    return Stream.concat(Stream.of(named), Stream.generate(() -> filler))
        .limit(info.minSeats() - 1L)
        .toList();
  }

  private Player opponent(Game<?> game, String name, Session caller) {
    if (HouseBots.names(game).contains(name)) {
      return HouseBots.require(game, name);
    }
    Account account =
        parts
            .accounts()
            .byName(name)
            .filter(found -> found.bot() != null && found.bot().openToHumans())
            .filter(found -> !found.id().equals(caller.player().id()))
            .orElseThrow(
                () ->
                    new Refusal(
                        Code.NOT_FOUND,
                        "No bot "
                            + Spelling.quote(name)
                            + " is open to you. "
                            + Spelling.hint(name, HouseBots.names(game))));
    requireNonNull(account.bot()).requirePlays(game.info().id());
    return account.botPlayer();
  }

  private CompletableFuture<Answer> join(Call call) {
    Session session = call.session();
    Optional<String> token = call.data().optionalText("token").map(String::strip);
    CompletableFuture<Table> seated =
        token.isPresent()
            ? joinByToken(session, token.get())
            : joinByInvite(session, call.data().text("invite").strip());
    return seated.thenCompose(parties::follow).thenApply(standing -> joined(session, standing));
  }

  private CompletableFuture<Table> joinByToken(Session session, String token) {
    Claim claim = parts.accounts().claim(Tokens.hash(token), null);
    Table table =
        parts
            .tables()
            .directory()
            .ofToken(Tokens.hash(token))
            .filter(found -> !found.standing().isDone())
            .filter(found -> found.standing().match().plan().seatOf(claim).isPresent())
            .orElseThrow(LobbyCommands::noSeat);
    refuseSecondSeat(session, table, claim);
    leaveLobby(session);
    return sessions.claimSeat(session, Tokens.hash(token)).thenApply(durable -> table);
  }

  private static Refusal noSeat() {
    return new Refusal(
        Code.NOT_FOUND,
        "No seat has that token: its match may be over, or its account's token replaced.");
  }

  /** People pass an invite on as the page's address, which ends in its code. */
  private CompletableFuture<Table> joinByInvite(Session session, String invite) {
    String code = invite.substring(invite.lastIndexOf('/') + 1);
    Table table = parts.tables().invitedTo(code);
    refuseSecondSeat(session, table, Claim.NOBODY);
    leaveLobby(session);
    return parts.tables().accept(table, code, session.player()).thenApply(seat -> table);
  }

  private static void refuseSecondSeat(Session session, Table table, Claim wanted) {
    if (table.standing().match().seats().stream()
        .anyMatch(seat -> session.claim().holds(seat) && !wanted.holds(seat))) {
      throw new Rejection(LineCode.IN_MATCH, "You hold a seat at that table already.");
    }
  }

  private static Answer joined(Session session, Standing standing) {
    Match match = standing.match();
    int seat = match.plan().seatOf(session.claim()).orElseThrow(LobbyCommands::noSeat);
    return new Answer(
        Json.object()
            .put("table", Ids.table(match.header().table()))
            .put("seat", seat)
            .put("player", match.names().get(seat)),
        match.isStarted() ? List.of() : List.of("The match starts when every seat is taken."));
  }
}
