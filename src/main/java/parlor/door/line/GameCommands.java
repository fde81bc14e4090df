package parlor.door.line;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import parlor.game.Viewer;
import parlor.table.Ids;
import parlor.table.Match;
import parlor.table.Pending;
import parlor.table.Receipt;
import parlor.table.Standing;
import parlor.table.Table;
import parlor.table.Tables;
import parlor.table.Views;

/** The {@code game.*} commands. */
final class GameCommands {
  static final String ACTION = "game.action";

  /** The id of no question, which a table finds stale. */
  private static final long PAST = -1;

  private final Tables tables;
  private final Parties parties;

  GameCommands(Tables tables, Parties parties) {
    this.tables = tables;
    this.parties = parties;
  }

  void addTo(Commands commands) {
    Command.Needs match = Command.Needs.MATCH_ID;
    commands
        .add(ACTION, match, "{\"type\": \"move\", \"move\": 4}", "play", GameCommands::act)
        .add("game.view", match, "", "see the board", GameCommands::view)
        .add("game.undo", match, "", "take back a move against the house", GameCommands::undo)
        .add("game.forfeit", match, "", "give up", GameCommands::forfeit)
        .add("game.watch", match, "", "watch a public match", this::watch)
        .add("game.unwatch", match, "", "stop watching", GameCommands::unwatch);
  }

  private static Optional<Place> ownPlace(Call call) {
    for (Place place : call.session().places()) {
      if (place.party().id() == call.match() && !place.isOver()) {
        return Optional.of(place);
      }
    }
    return Optional.empty();
  }

  private static Place place(Call call) {
    return ownPlace(call).orElseThrow(() -> notYours(call));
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

  private static CompletableFuture<Answer> act(Call call) {
    Place place = place(call);
    if (call.session().places().size() > 1) {
      call.client().news().settle(call.session());
    }
    Long quoted = quoted(call, place);
    ObjectNode fields = call.data().json();
    ObjectNode action = call.client().has(Feature.SEQ) ? fields.without("seq") : fields;
    return ok(place.party().table().act(call.match(), place.seat(), action, quoted));
  }

  private static CompletableFuture<Answer> undo(Call call) {
    Place place = place(call);
    return ok(place.party().table().undo(call.match(), place.seat(), quoted(call, place)));
  }

  private static CompletableFuture<Answer> forfeit(Call call) {
    Place place = place(call);
    return ok(place.party().table().forfeit(call.match(), place.seat()));
  }

  private static CompletableFuture<Answer> ok(CompletableFuture<Receipt> command) {
    return command.thenApply(receipt -> Answer.OK);
  }

  /** The question that stood for this seat when the quoted seq was sent, if it still does. */
  private static @Nullable Long quoted(Call call, Place place) {
    if (!call.client().has(Feature.SEQ) || !call.data().has("seq")) {
      return null;
    }
    long version = Seq.version(call.match(), call.data().number("seq", 0, Long.MAX_VALUE));
    Match match = place.party().match();
    return match
        .askOf(place.seat())
        .map(Pending::id)
        .filter(asked -> asked <= version && version <= match.version())
        .orElse(PAST);
  }

  private static CompletableFuture<Answer> view(Call call) {
    Optional<Place> place = ownPlace(call);
    Standing standing =
        place
            .map(Place::party)
            .or(() -> call.client().news().watching(call.match()))
            .orElseThrow(() -> notYours(call))
            .standing();
    Match match = standing.match();
    Viewer viewer = place.map(own -> Viewer.at(own.seat())).orElse(match.spectator());
    List<String> text =
        call.client().has(Feature.TEXT)
            ? new Screen(call.client(), standing, viewer.seat()).after(false, List.of(), false)
            : List.of();
    return new Answer(Views.of(match, viewer), text).now();
  }

  private CompletableFuture<Answer> watch(Call call) {
    if (ownPlace(call).isPresent()) {
      throw new Rejection(LineCode.IN_MATCH, "You play in that match, so you see it already.");
    }
    Table table =
        tables
            .directory()
            .ofMatch(call.match())
            .filter(found -> !found.standing().match().plan().isPrivate())
            .orElseThrow(GameCommands::notPublic);
    return parties
        .find(table, call.match())
        .thenApplyAsync(
            party -> {
              call.client().news().watch(party.orElseThrow(GameCommands::notPublic));
              return Answer.OK;
            },
            call.client().loop());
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
