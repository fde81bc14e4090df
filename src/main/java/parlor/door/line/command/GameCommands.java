package parlor.door.line.command;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import parlor.door.line.feed.ClientFeed;
import parlor.door.line.feed.TextScreen;
import parlor.door.line.session.FollowedMatch;
import parlor.door.line.session.FollowedMatches;
import parlor.door.line.session.LineSessions;
import parlor.door.line.wire.Answer;
import parlor.door.line.wire.ErrorCode;
import parlor.door.line.wire.Feature;
import parlor.door.line.wire.LineError;
import parlor.door.line.wire.RequestLine;
import parlor.door.line.wire.Seq;
import parlor.game.Viewer;
import parlor.match.Ids;
import parlor.match.Match;
import parlor.match.Views;
import parlor.play.PlayService;
import parlor.play.Seat;
import parlor.table.message.TableCommand;
import parlor.table.message.TableSnapshot;

/** The {@code game.*} commands. */
public record GameCommands(
    PlayService play, LineSessions sessions, FollowedMatches followedMatches) {
  /** The id of no question, which a table finds stale. */
  private static final long PAST = -1;

  public void addTo(CommandRouter commands) {
    LineCommand.Needs match = LineCommand.Needs.MATCH_ID;
    commands
        .add(RequestLine.ACTION, match, "{\"type\": \"move\", \"move\": 4}", "play", this::act)
        .add("game.view", match, "", "see the board", this::view)
        .add("game.undo", match, "", "take back a move against the house", this::undo)
        .add("game.forfeit", match, "", "give up", this::forfeit)
        .add("game.watch", match, "", "watch a public match", this::watch)
        .add("game.unwatch", match, "", "stop watching", GameCommands::unwatch);
  }

  /** The caller's in the match that it names, while that seat plays. */
  private Optional<Seat> ownSeat(CommandCall call) {
    return play.ofMatch(call.match())
        .filter(snapshot -> snapshot.match().isLive())
        .flatMap(
            snapshot ->
                sessions.seats().seatsIn(snapshot, call.session()).stream()
                    .filter(seat -> !seat.match().isOverFor(seat.number()))
                    .findFirst());
  }

  private Seat seat(CommandCall call) {
    return ownSeat(call).orElseThrow(() -> notYours(call));
  }

  /** It reads the same whether or not the match exists, which may be a secret. */
  static LineError notYours(CommandCall call) {
    return new LineError(
            ErrorCode.UNKNOWN_SUBJECT,
            "That match is unknown, over, or not yours. "
                + call.session()
                    .playing()
                    .map(binding -> "You are in " + Ids.match(binding.followed().id()) + ".")
                    .orElse("You are in none."))
        .inWords("That match is over, or is not yours.");
  }

  private CompletableFuture<Answer> act(CommandCall call) {
    Seat seat = seat(call);
    call.session().actsIn(seat.match().id());
    followedMatches.playedHere(seat);
    Long quoted = quoted(call, seat);
    ObjectNode fields = call.data().json();
    ObjectNode action = call.client().output().has(Feature.SEQ) ? fields.without("seq") : fields;
    return send(new TableCommand.Act(seat.id(), action, quoted));
  }

  private CompletableFuture<Answer> undo(CommandCall call) {
    Seat seat = seat(call);
    return send(new TableCommand.Undo(seat.id(), quoted(call, seat)));
  }

  private CompletableFuture<Answer> forfeit(CommandCall call) {
    return send(new TableCommand.Forfeit(seat(call).id()));
  }

  private CompletableFuture<Answer> send(TableCommand command) {
    return play.send(command).thenApply(receipt -> Answer.OK);
  }

  private static @Nullable Long quoted(CommandCall call, Seat seat) {
    if (!call.client().output().has(Feature.SEQ) || !call.data().has("seq")) {
      return null;
    }
    long version = Seq.version(call.match(), call.data().number("seq", 0, Long.MAX_VALUE));
    return seat.questionAt(version).orElse(PAST);
  }

  private CompletableFuture<Answer> view(CommandCall call) {
    ClientFeed clientFeed = call.client().clientFeed();
    Optional<Seat> seat = ownSeat(call);
    TableSnapshot snapshot =
        seat.map(Seat::snapshot)
            .or(() -> clientFeed.watching(call.match()).map(FollowedMatch::snapshot))
            .orElseThrow(() -> notYours(call));
    Match match = snapshot.match();
    Viewer viewer = seat.map(own -> Viewer.at(own.number())).orElse(match.spectator());
    List<String> text =
        call.client().output().has(Feature.TEXT)
            ? new TextScreen(call.client().output(), call.session(), snapshot, viewer.seat())
                .after(false, List.of(), false)
            : List.of();
    return new Answer(Views.of(match, viewer), text).now();
  }

  private CompletableFuture<Answer> watch(CommandCall call) {
    if (ownSeat(call).isPresent()) {
      throw new LineError(ErrorCode.IN_MATCH, "You play in that match, so you see it already.");
    }
    call.client()
        .clientFeed()
        .watch(followedMatches.watch(call.match()).orElseThrow(GameCommands::notPublic));
    return Answer.OK.now();
  }

  private static LineError notPublic() {
    return new LineError(
            ErrorCode.UNKNOWN_SUBJECT, "No live public match has that id. lobby.list shows them.")
        .inWords("That match is over, or is not public. To see those that are, type: watch");
  }

  private static CompletableFuture<Answer> unwatch(CommandCall call) {
    if (!call.client().clientFeed().unwatch(call.match())) {
      throw new LineError(ErrorCode.UNKNOWN_SUBJECT, "You are not watching that match.");
    }
    return Answer.OK.now();
  }
}
