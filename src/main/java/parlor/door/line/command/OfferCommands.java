package parlor.door.line.command;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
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
import parlor.door.line.feed.OfferNotices;
import parlor.door.line.session.LineContext;
import parlor.door.line.session.LineSession;
import parlor.door.line.session.LineSessions;
import parlor.door.line.wire.Answer;
import parlor.game.GameInfo;
import parlor.lobby.MatchOffer;
import parlor.lobby.MatchOffers;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.play.Seat;

/** The commands for challenges between people, and for rematches. */
public record OfferCommands(LineContext context, LineSessions sessions, LobbyCommands lobby) {
  private static final String SOME_ID = "{\"id\": \"...\"}";

  public void addTo(CommandRouter commands) {
    LineCommand.Needs login = LineCommand.Needs.LOGIN;
    commands
        .add(
            "lobby.challenge",
            login,
            "{\"game\": \"tic-tac-toe\", \"player\": \"Bob\"}",
            "challenge a person",
            lobby.seeking(this::challenge))
        .add("lobby.offers", login, "", "list your challenges and rematch offers", this::list)
        .add("lobby.accept", login, SOME_ID, "accept an offer", lobby.seeking(this::accept))
        .add("lobby.decline", login, SOME_ID, "decline or withdraw an offer", this::decline)
        .add(
            "game.rematch",
            LineCommand.Needs.MATCH_ID,
            "",
            "ask for a rematch",
            lobby.seeking(this::rematch));
  }

  private MatchOffers offers() {
    return context.matchmaking().offers();
  }

  private CompletableFuture<Answer> challenge(CommandCall call) {
    context.matchmaking().requireOffers();
    LineSession session = call.session();
    GameInfo game = context.catalog().require(call.data().text("game")).info();
    if (game.minSeats() > 2) {
      throw new Refusal(
          Code.CONFLICT,
          game.title()
              + " needs more than two, so it has no challenge. Meet in a room of its lobby.");
    }
    Player opponent = personHere(call.data().text("player").strip());
    if (opponent.id().equals(session.player().id())) {
      throw new Refusal(Code.CONFLICT, "You cannot challenge yourself.");
    }
    List<Player> seats = new ArrayList<>(List.of(opponent));
    seats.add(context.matchmaking().drawSeat(), session.player());
    Plan plan = context.play().usualPlan(game.id(), seats);
    context.creations().accept(session.address());
    return made(offers().challenge(plan, session.player(), session.address()), session).now();
  }

  /** By the name that others see. */
  private Player personHere(String name) {
    Stream<Player> guests =
        context.hiddenNames().behind(name).stream()
            .flatMap(own -> sessions.guestsNamed(own).stream())
            .map(LineSession::player);
    return Stream.concat(context.accounts().byName(name).map(Account::player).stream(), guests)
        .filter(Player::isHuman)
        .filter(person -> context.accounts().presence().isConnected(person.id()))
        .filter(person -> context.accounts().members().mayPlay(person.id()))
        .findFirst()
        .orElseThrow(
            () ->
                new Refusal(Code.NOT_FOUND, "Nobody called " + Spelling.quote(name) + " is here."));
  }

  private Answer made(MatchOffer offer, LineSession maker) {
    List<String> text =
        offer.people().stream()
            .filter(person -> !offer.hasAgreed(person))
            .flatMap(person -> whyNoAnswer(person).stream())
            .toList();
    return new Answer(describe(offer, maker), text);
  }

  /** What the maker of an offer should know of someone who may not answer it soon. */
  private Optional<String> whyNoAnswer(Player person) {
    String name = context.hiddenNames().shown(person.name());
    Optional<LineSession> session =
        sessions.seats().holderOf(person).filter(unused -> person.kind() == Player.Kind.GUEST);
    return session
        .filter(other -> !other.speaksWords())
        .map(other -> name + " may not see it: their client is not told of offers.")
        .or(
            () ->
                session
                    .filter(LineSession::isPlaying)
                    .map(other -> name + " is in a match, and can accept once it is over."));
  }

  private ObjectNode describe(MatchOffer offer, LineSession session) {
    return Json.object()
        .put("id", offer.id())
        .put("game", offer.plan().game())
        .put("from", context.hiddenNames().shown(offer.maker().name()))
        .put("rematch", offer.rematchOf() != null)
        .put("agreed", offer.hasAgreed(personOf(offer, session)));
  }

  private Player personOf(MatchOffer offer, LineSession session) {
    return offers().personOf(offer, session.credentials()).orElse(session.player());
  }

  private CompletableFuture<Answer> list(CommandCall call) {
    LineSession session = call.session();
    ObjectNode data = Json.object();
    ArrayNode listed = data.putArray("offers");
    List<String> text = new ArrayList<>();
    for (MatchOffer offer : sessions.seats().offersOf(session)) {
      listed.add(describe(offer, session));
      if (call.client().speaksWords()) {
        text.addAll(new OfferNotices(context, sessions).words(offer, personOf(offer, session)));
      }
    }
    return new Answer(data, text).now();
  }

  private CompletableFuture<Answer> accept(CommandCall call) {
    LineSession session = call.session();
    return offers()
        .accept(call.data().text("id"), session.credentials(), session.address())
        .thenApply(offer -> Answer.OK);
  }

  private CompletableFuture<Answer> decline(CommandCall call) {
    offers().decline(call.data().text("id"), call.session().credentials());
    return Answer.OK.now();
  }

  private CompletableFuture<Answer> rematch(CommandCall call) {
    LineSession session = call.session();
    context.creations().accept(session.address());
    return context
        .play()
        .find(call.match(), session.credentials())
        .thenCompose(
            found -> {
              Optional<Seat> seat =
                  found.flatMap(snapshot -> context.play().seatIn(snapshot, session.credentials()));
              return context
                  .matchmaking()
                  .rematches()
                  .ask(seat.orElseThrow(() -> GameCommands.notYours(call)), session.address());
            })
        .thenApply(asked -> asked.offer().map(offer -> made(offer, session)).orElse(Answer.OK));
  }
}
