package parlor.games.liarsdice;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import parlor.base.Json;
import parlor.game.Ask;
import parlor.game.Dice;
import parlor.game.Event;
import parlor.game.Game;
import parlor.game.GameInfo;
import parlor.game.Input;
import parlor.game.Notation;
import parlor.game.Reason;
import parlor.game.Status;
import parlor.game.Strategy;
import parlor.game.Verdict;
import parlor.game.Viewer;
import parlor.game.display.Presentation;
import parlor.games.Actions;

/** Players bid on all the dice in play while seeing only their own. Nothing is wild. */
public final class LiarsDice implements Game<Cups> {
  private static final String DICE_ROLLED = "dice_rolled";
  private static final GameInfo INFO =
      new GameInfo(
          "liars-dice",
          "Liar's Dice",
          1,
          3,
          9,
          List.of(
              GameInfo.ActionType.of("{\"type\": \"bid\", \"count\": 4, \"face\": 5}"),
              GameInfo.ActionType.of("{\"type\": \"call\"}")),
          Json.object(),
          Set.of("dice", "loser"),
          Set.of("loser"),
          true);

  static ObjectNode callAction() {
    return Json.object().put("type", "call");
  }

  static List<Integer> numbers(JsonNode array) {
    return array.valueStream().map(JsonNode::intValue).toList();
  }

  @Override
  public GameInfo info() {
    return INFO;
  }

  @Override
  public Class<Cups> stateType() {
    return Cups.class;
  }

  @Override
  public Cups initial(int seats, Set<Integer> out) {
    return Cups.full(seats, out);
  }

  @Override
  public Verdict decide(Cups cups, Input input, Dice dice) {
    if (input instanceof Input.Act act) {
      return Actions.judge(() -> isCall(act.action()) ? call(cups, act.seat()) : bid(cups, act));
    }
    if (input instanceof Input.Left left) {
      return new Verdict.Accepted(
          left.seats().stream().map(seat -> Event.left(seat, left.reason())).toList());
    }
    return new Verdict.Accepted(
        cups.seatsIn().stream().map(seat -> roll(cups, seat, dice)).toList());
  }

  static boolean isCall(JsonNode action) {
    return action.path("type").asText().equals("call");
  }

  private static Event roll(Cups cups, int seat, Dice dice) {
    int count = cups.counts().get(seat);
    ObjectNode fields = Json.object();
    IntStream.range(0, count).map(n -> dice.die()).sorted().forEach(fields.putArray("dice")::add);
    cups.counts().forEach(fields.putArray("counts")::add);
    String line = "{" + seat + "} rolls " + (count == 1 ? "1 die" : count + " dice");
    return Event.secret(DICE_ROLLED, seat, new Event.Secret(fields, List.of(seat), null), line);
  }

  private static List<Event> bid(Cups cups, Input.Act act) {
    int count = Actions.whole(act.action(), "count", "a number of dice", 1, cups.diceInPlay());
    int face = Actions.whole(act.action(), "face", "a face of a die", 1, Bid.FACES);
    Bid bid = new Bid(act.seat(), count, face);
    Bid standing = cups.standing();
    if (standing != null && bid.rank() <= standing.rank()) {
      String advice =
          Bid.above(standing, act.seat(), cups.diceInPlay())
              .findFirst()
              .map(lowest -> "Bid at least " + lowest.words() + ", or call.")
              .orElse("Nothing does, so call.");
      throw Actions.invalidMove(
          "A bid of " + bid.words() + " does not beat " + standing.words() + ". " + advice);
    }
    String line = "{" + act.seat() + "} bids " + bid.words();
    return List.of(Event.action(act.seat(), bid.action(), Json.object(), line));
  }

  private static List<Event> call(Cups cups, int caller) {
    Bid bid = cups.standing();
    if (bid == null) {
      throw Actions.invalidMove("There is no bid to call. Open the round with a bid.");
    }
    int showing = cups.showing(bid.face());
    int loser = showing >= bid.count() ? caller : bid.seat();
    ObjectNode added = Json.object();
    added.set("dice", Json.tree(cups.hands()));
    added.put("loser", loser);
    String line =
        "{%s} calls %s and finds %s, so {%s} loses a die"
            .formatted(caller, bid.words(), showing == 0 ? "none" : showing, loser);
    Event call = Event.action(caller, callAction(), added, line);
    boolean othersPlayOn = cups.counts().get(loser) == 1 && cups.seatsIn().size() > 2;
    return othersPlayOn ? List.of(call, Event.left(loser, Reason.NORMAL)) : List.of(call);
  }

  @Override
  public Cups apply(Cups cups, Event event) {
    Integer seat = event.seat();
    if (seat == null) {
      return cups;
    }
    JsonNode action = event.field(Event.ACTION);
    return switch (event.kind()) {
      case DICE_ROLLED -> cups.rolled(seat, numbers(event.field("dice")));
      case Event.PLAYER_LEFT -> cups.without(seat);
      case Event.ACTION ->
          isCall(action)
              ? cups.called(seat, event.field("loser").intValue())
              : cups.raised(Bid.of(seat, action));
      default -> cups;
    };
  }

  @Override
  public Status status(Cups cups) {
    int active = cups.active();
    List<Integer> seatsIn = cups.seatsIn();
    if (seatsIn.size() < 2) {
      return Status.over(cups.turn(), active, seatsIn.isEmpty() ? null : seatsIn.get(0));
    }
    if (!cups.isRolled()) {
      return Status.chance(cups.turn(), active, "rolling");
    }
    Bid standing = cups.standing();
    String task = standing == null ? "open the bidding" : "raise or call " + standing.words();
    Ask ask = new Ask(active, "bid", "{" + active + "} to " + task);
    return Status.asking(cups.turn(), active, "bidding", List.of(ask));
  }

  @Override
  public ObjectNode view(Cups cups, Viewer viewer) {
    ObjectNode view = Json.object();
    ArrayNode dice = view.putArray("dice");
    for (int seat = 0; seat < cups.counts().size(); seat++) {
      if (viewer.knows(seat)) {
        cups.hands().get(seat).forEach(dice.addArray()::add);
      } else {
        dice.addNull();
      }
    }
    cups.counts().forEach(view.putArray("counts")::add);
    Bid standing = cups.standing();
    view.set("bid", standing == null ? view.nullNode() : standing.view());
    cups.bids().stream().map(Bid::view).forEach(view.putArray("bids")::add);
    view.set("last_call", Json.tree(cups.lastCall()));
    return view;
  }

  @Override
  public Stream<ObjectNode> options(Cups cups, int seat) {
    Bid standing = cups.standing();
    Stream<ObjectNode> bids = Bid.above(standing, seat, cups.diceInPlay()).map(Bid::action);
    return standing == null ? bids : Stream.concat(Stream.of(callAction()), bids);
  }

  @Override
  public String label(ObjectNode action) {
    return isCall(action) ? "Call" : "Bid " + Bid.of(action).words();
  }

  @Override
  public boolean followsReveal(ObjectNode view) {
    return view.hasNonNull("last_call") && view.path("bids").isEmpty();
  }

  /** More players mean more rounds, and more bids in each. */
  @Override
  public int usualSteps(int seats) {
    return 4 * seats * seats + 10 * seats;
  }

  @Override
  public List<String> picture(ObjectNode view) {
    List<String> lines = new ArrayList<>();
    List<Integer> counts = numbers(view.path("counts"));
    JsonNode shown = view.path("last_call");
    if (shown.isObject() && view.path("bids").isEmpty()) {
      lines.add("The call on " + Bid.of(shown.path("bid")).words() + " showed:");
      for (int seat = 0; seat < counts.size(); seat++) {
        JsonNode hand = shown.path("dice").path(seat);
        String note = seat == shown.path("loser").intValue() ? " lost a die" : "";
        if (!hand.isEmpty()) {
          lines.add(row(seat, hand, hand.size()) + note);
        }
      }
    }
    lines.add("Dice in play: " + counts.stream().mapToInt(Integer::intValue).sum());
    Bid standing = view.path("bid").isObject() ? Bid.of(view.path("bid")) : null;
    for (int seat = 0; seat < counts.size(); seat++) {
      String note = standing != null && standing.seat() == seat ? " bids " + standing.words() : "";
      lines.add(row(seat, view.path("dice").path(seat), counts.get(seat)) + note);
    }
    return lines;
  }

  private static String row(int seat, JsonNode hand, int count) {
    String dice =
        IntStream.range(0, count)
            .mapToObj(die -> "[" + hand.path(die).asText("?") + "]")
            .collect(Collectors.joining());
    return "  %-15s  {%s}".formatted(count == 0 ? "out" : dice, seat);
  }

  @Override
  public Notation notation() {
    return new BidNotation();
  }

  @Override
  public Presentation presentation() {
    return Presentation.of(
        """
        Bid on how many of everyone's dice show a face, seeing only your own. Raise or call:
        whoever is wrong loses a die.

        - Everyone begins with five dice. Nothing is wild.
        - A bid claims that at least so many of all the dice show one face. The next player
          raises the count, or keeps it and raises the face, or calls.
        - A call shows all dice. The last player with dice wins, and the later you go out, the
          better your place.
        """);
  }

  @Override
  public Map<String, Strategy> strategies() {
    return Map.of("random", Strategy.RANDOM, "greedy", new Greedy(), "strong", new Strong());
  }
}
