package parlor.games.program;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import parlor.base.Code;
import parlor.base.Json;
import parlor.game.Dice;
import parlor.game.Event;
import parlor.game.Game;
import parlor.game.Input;
import parlor.game.Position;
import parlor.game.Reason;
import parlor.game.Verdict;
import parlor.game.check.ContractViolation;
import parlor.games.ReplyPart;

/** The requests and replies of a game in any language, as docs/writing-a-game.md gives them. */
final class Protocol implements ProgramReferee.Codec {
  private static final List<String> CODES =
      List.of("INVALID_MOVE", "INVALID_PLACEMENT", "NOT_YOUR_TURN");

  private final ProgramGame game;

  Protocol(ProgramGame game) {
    this.game = game;
  }

  @Override
  public Game<?> game() {
    return game;
  }

  @Override
  public CompletableFuture<Verdict> decide(
      Program program, Position<?> position, Input input, Dice dice) {
    Checkpoint checkpoint = (Checkpoint) position.state();
    if (!checkpoint.hasStarted() && input instanceof Input.Left) {
      // The start request will name them as out.
      return completedFuture(new Verdict.Accepted(leaving(input)));
    }
    return program.ask(
        request(checkpoint, input, dice), reply -> verdict(checkpoint, input, reply));
  }

  private static ObjectNode request(Checkpoint checkpoint, Input input, Dice dice) {
    ObjectNode request = Json.object().put("random", HexFormat.of().formatHex(dice.block(0)));
    if (!checkpoint.hasStarted()) {
      checkpoint.out().forEach(request.putArray("out")::add);
      return request.put("type", "start").put("seats", checkpoint.seats());
    }
    request.set("state", checkpoint.state());
    if (input instanceof Input.Act act) {
      return request.put("type", "act").put("seat", act.seat()).set("action", act.action());
    }
    if (input instanceof Input.Left left) {
      left.seats().forEach(request.putArray("left")::add);
      return request.put("type", "left").put("reason", left.reason().word());
    }
    return request.put("type", "draw");
  }

  Verdict verdict(Checkpoint checkpoint, Input input, ReplyPart reply) {
    if (reply.find("refused").isPresent()) {
      return refusal(checkpoint, input, reply);
    }
    List<Event> events = new ArrayList<>(leaving(input));
    reply.each("events").forEach(event -> events.add(event(checkpoint, input, event)));
    if (events.isEmpty() && checkpoint.hasStarted()) {
      throw ContractViolation.malformed("\"events\" needs at least one event");
    }
    Event last =
        events.isEmpty()
            ? Event.open("start", null, Json.object(), "The match begins")
            : events.remove(events.size() - 1);
    ObjectNode memo = Checkpoint.memoOf(reply);
    events.add(new Event(last.kind(), last.seat(), last.open(), last.secret(), last.line(), memo));
    Checkpoint next = checkpoint;
    for (Event event : events) {
      if (event.kind().equals(Event.PLAYER_LEFT) && next.out().contains(event.seat())) {
        throw ContractViolation.malformed("seat " + event.seat() + " leaves twice");
      }
      next = next.after(event);
    }
    next.validate(game.info());
    events.add(Ending.withPlacings(events.remove(events.size() - 1), next.status()));
    return new Verdict.Accepted(List.copyOf(events));
  }

  private static Verdict refusal(Checkpoint checkpoint, Input input, ReplyPart reply) {
    if (!(input instanceof Input.Act)) {
      throw ContractViolation.malformed("only an action may be refused");
    }
    if (reply.find("state").filter(state -> !state.node().equals(checkpoint.state())).isPresent()) {
      throw new ContractViolation(
          ContractViolation.Kind.REFUSAL_CHANGES_STATE,
          "the refusal has a \"state\" that was not the request's");
    }
    String code = reply.find("code").map(ReplyPart::text).orElse(CODES.get(0));
    if (!CODES.contains(code)) {
      throw reply.get("code").wrong("one of " + String.join(", ", CODES));
    }
    return new Verdict.Refused(Code.valueOf(code), reply.get("refused").text());
  }

  private static List<Event> leaving(Input input) {
    return input instanceof Input.Left left
        ? left.seats().stream().map(seat -> Event.left(seat, left.reason())).toList()
        : List.of();
  }

  private static Event event(Checkpoint checkpoint, Input input, ReplyPart event) {
    String kind = event.get("kind").word();
    if (kind.equals(Event.PLAYER_LEFT)) {
      return Event.left(checkpoint.seat(event.get("seat")), Reason.NORMAL);
    }
    Integer seat = event.find("seat").map(checkpoint::seat).orElse(null);
    ObjectNode fields = event.find("fields").map(ReplyPart::object).orElseGet(Json::object);
    if (kind.equals(Event.ACTION)) {
      if (!(input instanceof Input.Act act)) {
        throw ContractViolation.malformed("an event of the kind \"action\" may only answer an act");
      }
      seat = act.seat();
      fields.putIfAbsent(Event.ACTION, act.action());
      new ReplyPart(event.path() + ".fields", fields).get(Event.ACTION).get("type").word();
    }
    String line = event.get("line").text();
    if (event.find("only").isEmpty()) {
      return Event.open(kind, seat, fields, line);
    }
    Event.Secret secret =
        new Event.Secret(
            fields,
            event.each("only").stream().map(checkpoint::seat).toList(),
            event.find("cover").map(ReplyPart::word).orElse(null));
    return new Event(kind, seat, Json.object(), secret, line, null);
  }
}
