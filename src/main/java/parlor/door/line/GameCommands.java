package parlor.door.line;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import parlor.game.Viewer;
import parlor.play.PlayService;
import parlor.play.Seat;
import parlor.table.Ids;
import parlor.table.Match;
import parlor.table.Standing;
import parlor.table.TableCommand;
import parlor.table.Views;

/** The {@code game.*} commands. */
record GameCommands(PlayService play, Sessions sessions, Parties parties) {
  /** The id of no question, which a table finds stale. */
  private static final long PAST = -1;

  void addTo(Commands commands) {
    Command.Needs match = Command.Needs.MATCH_ID;
    commands
        .add(RequestLine.ACTION, match, "{\"type\": \"move\", \"move\": 4}", "play", this::act)
        .add("game.view", match, "", "see the board", this::view)
        .add("game.undo", match, "", "take back a move against the house", this::undo)
        .add("game.forfeit", match, "", "give up", this::forfeit)
        .add("game.watch", match, "", "watch a public match", this::watch)
        .add("game.unwatch", match, "", "stop watching", GameCommands::unwatch);
  }

  /** The caller's in the match that it names, while that seat plays. */
  private Optional<Seat> ownSeat(Call call) {
    return play.ofMatch(call.match())
        .filter(standing -> standing.match().isLive())
        .flatMap(
            standing ->
                sessions.seatsIn(standing, call.session()).stream()
                    .filter(seat -> !seat.match().isOverFor(seat.number()))
                    .findFirst());
  }

  private Seat seat(Call call) {
    return ownSeat(call).orElseThrow(() -> notYours(call));
  }

  /** It reads the same whether or not the match exists, which may be a secret. */
  private static Rejection notYours(Call call) {
    return new Rejection(
        LineCode.UNKNOWN_SUBJECT,
        "That match is unknown, over, or not yours. "
            + call.session()
                .playing()
                .map(place -> "You are in " + Ids.match(place.party().id()) + ".")
                .orElse("You are in none."));
  }

  private CompletableFuture<Answer> act(Call call) {
    Seat seat = seat(call);
    if (call.session().places().size() > 1) {
      call.client().news().settle(call.session());
    }
    Long quoted = quoted(call, seat);
    ObjectNode fields = call.data().json();
    ObjectNode action = call.client().news().has(Feature.SEQ) ? fields.without("seq") : fields;
    return send(new TableCommand.Act(seat.id(), action, quoted));
  }

  private CompletableFuture<Answer> undo(Call call) {
    Seat seat = seat(call);
    return send(new TableCommand.Undo(seat.id(), quoted(call, seat)));
  }

  private CompletableFuture<Answer> forfeit(Call call) {
    return send(new TableCommand.Forfeit(seat(call).id()));
  }

  private CompletableFuture<Answer> send(TableCommand command) {
    return play.send(command).thenApply(receipt -> Answer.OK);
  }

  private static @Nullable Long quoted(Call call, Seat seat) {
    if (!call.client().news().has(Feature.SEQ) || !call.data().has("seq")) {
      return null;
    }
    long version = Seq.version(call.match(), call.data().number("seq", 0, Long.MAX_VALUE));
    return seat.questionAt(version).orElse(PAST);
  }

  private CompletableFuture<Answer> view(Call call) {
    News news = call.client().news();
    Optional<Seat> seat = ownSeat(call);
    Standing standing =
        seat.map(Seat::standing)
            .or(() -> news.watching(call.match()).map(Party::standing))
            .orElseThrow(() -> notYours(call));
    Match match = standing.match();
    Viewer viewer = seat.map(own -> Viewer.at(own.number())).orElse(match.spectator());
    List<String> text =
        news.has(Feature.TEXT)
            ? new Screen(news, standing, viewer.seat()).after(false, List.of(), false)
            : List.of();
    return new Answer(Views.of(match, viewer), text).now();
  }

  private CompletableFuture<Answer> watch(Call call) {
    if (ownSeat(call).isPresent()) {
      throw new Rejection(LineCode.IN_MATCH, "You play in that match, so you see it already.");
    }
    call.client().news().watch(parties.watch(call.match()).orElseThrow(GameCommands::notPublic));
    return Answer.OK.now();
  }

  private static Rejection notPublic() {
    return new Rejection(
        LineCode.UNKNOWN_SUBJECT, "No live public match has that id. lobby.list shows them.");
  }

  private static CompletableFuture<Answer> unwatch(Call call) {
    if (!call.client().news().unwatch(call.match())) {
      throw new Rejection(LineCode.UNKNOWN_SUBJECT, "You are not watching that match.");
    }
    return Answer.OK.now();
  }
}
