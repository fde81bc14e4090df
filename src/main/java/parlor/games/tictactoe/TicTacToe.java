package parlor.games.tictactoe;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;
import parlor.base.Json;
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
import parlor.game.display.Choice;
import parlor.game.display.Presentation;
import parlor.game.display.RulesText;
import parlor.games.Actions;
import parlor.games.NumberNotation;

/** Three in a row on a grid of nine cells. Seat 0 is X. */
public final class TicTacToe implements Game<Grid> {
  private static final String MARKS = "XO";
  private static final ObjectNode LOOKS =
      Json.object(
          """
          {"kind": "grid", "numbered": 0, "pieces": {
            "X": {"shape": "cross", "color": "red", "name": "X", "seat": 0},
            "O": {"shape": "ring", "color": "blue", "name": "O", "seat": 1}}}
          """);
  private static final GameInfo INFO =
      new GameInfo(
          "tic-tac-toe",
          "Tic-tac-toe",
          1,
          2,
          2,
          List.of(GameInfo.ActionType.of("{\"type\": \"move\", \"move\": 4}")),
          Json.object(),
          Set.of(),
          Set.of(),
          true);

  @Override
  public GameInfo info() {
    return INFO;
  }

  @Override
  public Class<Grid> stateType() {
    return Grid.class;
  }

  @Override
  public Grid initial(int seats, Set<Integer> out) {
    return Grid.EMPTY;
  }

  @Override
  public Verdict decide(Grid grid, Input input, Dice dice) {
    return Actions.judge(() -> List.of(mark(grid, (Input.Act) input)));
  }

  private static Event mark(Grid grid, Input.Act act) {
    int cell = Actions.whole(act.action(), "move", "a cell", 0, Grid.CELLS - 1);
    if (!grid.isFree(cell)) {
      throw Actions.invalidMove("Cell " + cell + " is taken. Free: " + grid.freeCells() + ".");
    }
    String line = "{" + act.seat() + "} puts " + MARKS.charAt(act.seat()) + " on cell " + cell;
    return Event.action(act.seat(), Actions.move(cell), Json.object(), line);
  }

  @Override
  public Grid apply(Grid grid, Event event) {
    if (!event.kind().equals(Event.ACTION)) {
      return grid;
    }
    return grid.mark(requireNonNull(event.seat()), event.field("action").path("move").intValue());
  }

  @Override
  public Status status(Grid grid) {
    int mover = grid.mover();
    int previous = 1 - mover;
    if (grid.hasWon(previous)) {
      return Status.over(grid.marks(), previous, previous);
    }
    if (grid.marks() == Grid.CELLS) {
      return Status.over(grid.marks(), previous, null);
    }
    Ask ask =
        new Ask(mover, "move", "{" + mover + "} to put " + MARKS.charAt(mover) + " on a cell");
    return Status.asking(grid.marks() + 1, mover, "playing", List.of(ask));
  }

  @Override
  public ObjectNode view(Grid grid, Viewer viewer) {
    ObjectNode view = Json.object();
    ArrayNode board = view.putArray("board");
    for (int cell = 0; cell < Grid.CELLS; cell++) {
      board.add(grid.owner(cell));
    }
    view.put("last_move", grid.last());
    grid.winningLine().forEach(view.putArray("winning_line")::add);
    return view;
  }

  @Override
  public Stream<ObjectNode> options(Grid grid, int seat) {
    return grid.freeCells().stream().map(Actions::move);
  }

  @Override
  public String label(ObjectNode action) {
    return "Cell " + action.path("move").asText();
  }

  @Override
  public Stream<Choice> choices(Grid grid, int seat) {
    return options(grid, seat)
        .map(move -> Choice.ofCell(label(move), move, move.path("move").asText()));
  }

  @Override
  public ObjectNode withBoardData(ObjectNode view) {
    Grid grid = Grid.of(view);
    ObjectNode part = view.putArray(BOARD_DATA).addObject().setAll(LOOKS);
    ArrayNode rows = part.putArray("cells");
    StringBuilder cells = new StringBuilder();
    for (int cell = 0; cell < Grid.CELLS; cell++) {
      Integer owner = grid.owner(cell);
      cells.append(owner == null ? '.' : MARKS.charAt(owner));
    }
    rows.add(cells.substring(0, 3)).add(cells.substring(3, 6)).add(cells.substring(6));
    if (view.hasNonNull("last_move")) {
      part.putArray("last").add(view.path("last_move").asText());
    }
    grid.winningEnds().forEach(cell -> part.withArrayProperty("line").add(cell.toString()));
    return view;
  }

  @Override
  public boolean hasPublicOpening() {
    return true;
  }

  @Override
  public boolean usesDice() {
    return false;
  }

  @Override
  public int usualSteps(int seats) {
    return 9;
  }

  @Override
  public List<String> picture(ObjectNode view) {
    Grid grid = Grid.of(view);
    String rule = "---+---+---";
    return List.of(
        row(grid, 0) + "    X {0}", rule + "    O {1}", row(grid, 3), rule, row(grid, 6));
  }

  /** A free cell shows the number that takes it. */
  private static String row(Grid grid, int first) {
    StringJoiner row = new StringJoiner("|");
    for (int cell = first; cell < first + 3; cell++) {
      Integer owner = grid.owner(cell);
      String text = owner == null ? String.valueOf(cell) : MARKS.substring(owner, owner + 1);
      row.add(grid.winningLine().contains(cell) ? "[" + text + "]" : " " + text + " ");
    }
    return row.toString();
  }

  @Override
  public Notation notation() {
    return new NumberNotation(
        "cell", "Type the number that a free cell shows, from 0 at the top left to 8.");
  }

  @Override
  public Presentation presentation() {
    RulesText rules =
        new RulesText(
            """
            Take turns to mark a cell. Three in a row wins.

            X begins. A row, a column or a diagonal counts, and a full grid is a draw.
            """);
    Grid sample = Grid.EMPTY.mark(0, 0).mark(1, 2).mark(0, 4).mark(1, 6);
    return new Presentation(
        rules,
        List.of("X", "O"),
        Map.of("win", "Three in a row.", "draw", "The board is full."),
        withBoardData(view(sample, Viewer.PUBLIC).putNull("last_move")));
  }

  @Override
  public Map<String, Strategy> strategies() {
    return Map.of("random", Strategy.RANDOM, "greedy", Bots.GREEDY, "strong", Bots.STRONG);
  }
}
