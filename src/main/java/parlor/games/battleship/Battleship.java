package parlor.games.battleship;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import parlor.base.Code;
import parlor.base.Json;
import parlor.base.Refusal;
import parlor.game.Ask;
import parlor.game.Dice;
import parlor.game.Event;
import parlor.game.Game;
import parlor.game.GameInfo;
import parlor.game.Input;
import parlor.game.Notation;
import parlor.game.Status;
import parlor.game.Strategy;
import parlor.game.Verdict;
import parlor.game.Viewer;
import parlor.game.display.Presentation;
import parlor.games.Actions;
import parlor.games.Choices;

/** Both seats place a fleet in secret, at the same time, and then fire in turn. */
public final class Battleship implements Game<Battleship.State> {
  private static final String PLACE_FLEET = "place_fleet";
  private static final GameInfo INFO =
      new GameInfo(
          "battleship",
          "Battleship",
          1,
          2,
          2,
          List.of(
              new GameInfo.ActionType(
                  PLACE_FLEET, Set.of("ships", "random"), Fleets.randomAction()),
              GameInfo.ActionType.of("{\"type\": \"move\", \"move\": \"B7\"}")),
          facts(),
          Set.of("outcome", "ship", "ships"),
          Set.of(),
          true);
  private static final ObjectNode PLACE_SHIPS =
      Json.object().put("type", "place_ships").setAll(facts());

  /** The sea of each seat. */
  public record State(Sea first, Sea second) {
    Sea sea(int seat) {
      return seat == 0 ? first : second;
    }

    State with(int seat, Sea sea) {
      return seat == 0 ? new State(sea, second) : new State(first, sea);
    }
  }

  private static ObjectNode facts() {
    ObjectNode facts = Json.object().put("size", Cells.SIZE);
    ArrayNode ships = facts.putArray("ships");
    Hull.ALL.forEach(hull -> ships.addObject().put("name", hull.word()).put("length", hull.length));
    return facts;
  }

  static ObjectNode shotAt(int cell) {
    return Json.object().put("type", "move").put("move", Cells.name(cell));
  }

  @Override
  public GameInfo info() {
    return INFO;
  }

  @Override
  public Class<State> stateType() {
    return State.class;
  }

  @Override
  public State initial(int seats, Set<Integer> out) {
    return new State(Sea.EMPTY, Sea.EMPTY);
  }

  @Override
  public Verdict decide(State state, Input input, Dice dice) {
    Input.Act act = (Input.Act) input;
    return Actions.judge(
        () -> List.of(isPlacement(act.action()) ? place(state, act, dice) : fire(state, act)));
  }

  static boolean isPlacement(JsonNode action) {
    return action.path("type").asText().equals(PLACE_FLEET);
  }

  private static Event place(State state, Input.Act act, Dice dice) {
    if (state.sea(act.seat()).isPlaced()) {
      throw new Refusal(Code.NOT_YOUR_TURN, "Your fleet is placed already. Fire a shot.");
    }
    List<Ship> fleet = Fleets.place(act.action(), dice);
    ObjectNode placed = act.action().deepCopy();
    fleet.stream().map(Ship::toJson).forEach(placed.putArray("ships")::add);
    Event.Secret secret =
        new Event.Secret(
            Json.object().set(Event.ACTION, placed), List.of(act.seat()), "opponent_ready");
    return Event.secret(Event.ACTION, act.seat(), secret, "{" + act.seat() + "} places a fleet");
  }

  private static Event fire(State state, Input.Act act) {
    if (!state.sea(act.seat()).isPlaced()) {
      throw Actions.invalidMove(
          "Place your fleet before you fire, for example with " + Fleets.randomAction() + ".");
    }
    JsonNode move = act.action().path("move");
    if (!Cells.isName(move)) {
      throw Actions.invalidMove(Actions.expected("move", Cells.WANTED, move));
    }
    int cell = Cells.parse(move);
    Sea target = state.sea(1 - act.seat());
    if (target.wasFiredAt(cell)) {
      throw Actions.invalidMove("You have already fired at " + Cells.name(cell) + ".");
    }
    Shot shot = target.fireAt(cell);
    String line = "{" + act.seat() + "} fires at " + Cells.name(cell) + " and " + shot.describe();
    return Event.action(act.seat(), shotAt(cell), shot.report(Json.object()), line);
  }

  @Override
  public State apply(State state, Event event) {
    if (!event.kind().equals(Event.ACTION)) {
      return state;
    }
    int seat = requireNonNull(event.seat());
    JsonNode action = event.field(Event.ACTION);
    if (isPlacement(action)) {
      List<Ship> fleet = action.path("ships").valueStream().map(Ship::of).toList();
      return state.with(seat, new Sea(fleet, List.of()));
    }
    Shot shot = Shot.of(action.path("move"), event.open());
    return state.with(1 - seat, state.sea(1 - seat).with(shot));
  }

  @Override
  public Status status(State state) {
    List<Ask> placements = new ArrayList<>();
    for (int seat = 0; seat < 2; seat++) {
      if (!state.sea(seat).isPlaced()) {
        placements.add(new Ask(seat, PLACE_FLEET, "{" + seat + "} to place a fleet", PLACE_SHIPS));
      }
    }
    if (!placements.isEmpty()) {
      return Status.asking(1, 0, "placing", List.copyOf(placements));
    }
    int shots = state.first().shots().size() + state.second().shots().size();
    int mover = shots % 2;
    if (state.sea(mover).isLost()) {
      return Status.over(shots, 1 - mover, 1 - mover);
    }
    Ask ask = new Ask(mover, "move", "{" + mover + "} to fire");
    return Status.asking(shots + 1, mover, "firing", List.of(ask));
  }

  @Override
  public ObjectNode view(State state, Viewer viewer) {
    ObjectNode view = Json.object();
    view.putArray("seas")
        .add(state.first().view(viewer.knows(0)))
        .add(state.second().view(viewer.knows(1)));
    return view;
  }

  /** Of the billions of fleets, only the random one is listed. */
  @Override
  public Stream<ObjectNode> options(State state, int seat) {
    if (!state.sea(seat).isPlaced()) {
      return Stream.of(Fleets.randomAction());
    }
    return Sea.untried(state.sea(1 - seat).shots()).stream().map(Battleship::shotAt);
  }

  @Override
  public String label(ObjectNode action) {
    return isPlacement(action) ? "Place a random fleet" : "Fire at " + action.path("move").asText();
  }

  @Override
  public int usualSteps(int seats) {
    return 110;
  }

  @Override
  public List<String> picture(ObjectNode view) {
    return Chart.draw(view);
  }

  @Override
  public Notation notation() {
    return new SeaNotation();
  }

  @Override
  public Presentation presentation() {
    return Presentation.of(
        """
        Hide five ships, then fire one shot each in turn. Sink the other fleet to win.

        The fleet is a carrier of 5 cells, a battleship of 4, a cruiser and a submarine of 3, and
        a destroyer of 2. Ships may touch but not overlap.
        """);
  }

  @Override
  public Map<String, Strategy> strategies() {
    return Map.of(
        "random", Strategy.RANDOM, "greedy", firing(Greedy::aim), "strong", firing(Strong::aim));
  }

  /** Places a random fleet, then fires where the aim, given its shots so far, scores highest. */
  private static Strategy firing(Function<List<Shot>, double[]> aim) {
    return (view, options, random) -> {
      int seat = view.path("viewer").intValue();
      if (!view.path("seas").path(seat).path("placed").booleanValue()) {
        return Fleets.randomAction();
      }
      List<Shot> shots = Shot.allAt(view.path("seas").path(1 - seat));
      double[] scores = aim.apply(shots);
      return shotAt(Choices.best(Sea.untried(shots), cell -> scores[cell], random));
    };
  }
}
