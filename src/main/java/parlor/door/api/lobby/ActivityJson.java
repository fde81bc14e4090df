package parlor.door.api.lobby;

import static java.util.Objects.requireNonNullElseGet;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Locale;
import java.util.Optional;
import parlor.base.HiddenNames;
import parlor.base.Json;
import parlor.base.Names;
import parlor.door.json.ClockJson;
import parlor.lobby.Lobby;
import parlor.lobby.MatchOffer;
import parlor.lobby.Queues;
import parlor.match.Ids;
import parlor.match.Match;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.match.Question;
import parlor.play.PlayService;
import parlor.play.Seat;
import parlor.tournament.Fixture;

/** What one player is in the middle of: matches, offers and a wait. */
public final class ActivityJson {
  private ActivityJson() {}

  /** What asking for a match has led to: a table, or an offer that waits for an answer. */
  public static ObjectNode outcome(Optional<Long> table, Optional<MatchOffer> offer) {
    return Json.object()
        .put("table", table.map(Ids::table).orElse(null))
        .put("offer", offer.map(MatchOffer::id).orElse(null));
  }

  static ObjectNode match(Seat seat) {
    Match match = seat.match();
    Plan plan = match.plan();
    ObjectNode json =
        Json.object()
            .put("table", Ids.table(seat.snapshot().table()))
            .put("match", match.header().number())
            .put("game", plan.game())
            .put("state", match.isStarted() ? seat.snapshot().state().word() : "waiting")
            .put("seat", seat.number());
    match.names().forEach(json.putArray("seat_names")::add);
    return json.put("your_turn", match.questionOf(seat.number()).isPresent())
        .put("seq", match.questionOf(seat.number()).map(Question::id).orElse(null))
        .put("timed", plan.clock().isLimited())
        .put(
            "tournament",
            plan.kind() == Plan.Kind.TOURNAMENT ? Fixture.of(plan).tournament() : null);
  }

  static ObjectNode offer(MatchOffer offer, Player viewer, HiddenNames hiddenNames) {
    Plan plan = offer.plan();
    // To its people, a table that is being opened is still to come.
    MatchOffer.State state =
        offer.state() == MatchOffer.State.OPENING ? MatchOffer.State.PENDING : offer.state();
    ObjectNode json =
        Json.object()
            .put("id", offer.id())
            .put("state", state.name().toLowerCase(Locale.ROOT))
            .put("game", plan.game())
            .put("rematch_of", Optional.ofNullable(offer.rematchOf()).map(Ids::table).orElse(null))
            .put("table", Optional.ofNullable(offer.table()).map(Ids::table).orElse(null))
            .put("seat", plan.seatOf(viewer.id()).orElseThrow())
            .put("maker", plan.seatOf(offer.maker().id()).orElseThrow());
    hiddenNames
        .shown(Names.toldApart(plan.seats().stream().map(Player::name).toList()))
        .forEach(json.putArray("seat_names")::add);
    plan.seats().stream().map(offer::hasAgreed).forEach(json.putArray("agreed")::add);
    return json.put("best_of", plan.bestOf())
        .put("private", plan.isPrivate())
        .setAll(ClockJson.of(plan.clock()));
  }

  static ObjectNode lobby(
      Lobby lobby, Queues.Attendance attendance, PlayService play, HiddenNames hiddenNames) {
    ObjectNode json =
        Json.object()
            .put("game", lobby.game())
            .put("min", attendance.min())
            .put("max", attendance.max());
    hiddenNames.shown(attendance.ready()).forEach(json.putArray("ready")::add);
    return json.put("usual_clock", lobby.clock() == null)
        .setAll(
            ClockJson.of(
                requireNonNullElseGet(lobby.clock(), () -> play.usualClock(lobby.game()))));
  }
}
