package parlor.games.connect4;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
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

/** Four in a row on an upright rack of seven columns and six rows. */
public final class Connect4 implements Game<Rack> {
  static final String MARKS = "XO";
  private static final GameInfo INFO =
      new GameInfo(
          "connect4",
          "Connect-4",
          1,
          2,
          2,
          List.of(GameInfo.ActionType.of("{\"type\": \"move\", \"move\": 3}")),
          Json.object().put("columns", Rack.COLUMNS).put("rows", Rack.ROWS),
          Set.of(),
          Set.of(),
          true);

  @Override
  public GameInfo info() {
    return INFO;
  }

  @Override
  public Class<Rack> stateType() {
    return Rack.class;
  }

  @Override
  public Rack initial(int seats, Set<Integer> out) {
    return Rack.EMPTY;
  }

  @Override
  public Verdict decide(Rack rack, Input input, Dice dice) {
    return Actions.judge(() -> List.of(drop(rack, (Input.Act) input)));
  }

  private static Event drop(Rack rack, Input.Act act) {
    int column = Actions.whole(act.action(), "move", "a column", 0, Rack.COLUMNS - 1);
    int row = rack.height(column);
    if (row == Rack.ROWS) {
      throw Actions.invalidMove("Column " + column + " is full. Open: " + rack.openColumns() + ".");
    }
    String line = "{" + act.seat() + "} drops a disc in column " + column;
    return Event.action(act.seat(), Actions.move(column), Json.object().put("row", row), line);
  }

  @Override
  public Rack apply(Rack rack, Event event) {
    if (!event.kind().equals(Event.ACTION)) {
      return rack;
    }
    return rack.drop(requireNonNull(event.seat()), event.field("action").path("move").intValue());
  }

  @Override
  public Status status(Rack rack) {
    int mover = rack.mover();
    int previous = 1 - mover;
    if (rack.winningDiscs() != 0) {
      return Status.over(rack.count(), previous, previous);
    }
    if (rack.count() == Rack.CELLS) {
      return Status.over(rack.count(), previous, null);
    }
    Ask ask = new Ask(mover, "move", "{" + mover + "} to drop a disc");
    return Status.asking(rack.count() + 1, mover, "playing", List.of(ask));
  }

  @Override
  public ObjectNode view(Rack rack, Viewer viewer) {
    ObjectNode view = Json.object();
    ArrayNode board = view.putArray("board");
    view.put("last_move", rack.last());
    ArrayNode winningLine = view.putArray("winning_line");
    long winning = rack.winningDiscs();
    for (int row = 0; row < Rack.ROWS; row++) {
      ArrayNode cells = board.addArray();
      for (int column = 0; column < Rack.COLUMNS; column++) {
        cells.add(rack.owner(row, column));
        if ((winning & Rack.bit(row, column)) != 0) {
          winningLine.addArray().add(row).add(column);
        }
      }
    }
    return view;
  }

  @Override
  public Stream<ObjectNode> options(Rack rack, int seat) {
    return rack.openColumns().stream().map(Actions::move);
  }

  @Override
  public String label(ObjectNode action) {
    return "Column " + action.path("move").asText();
  }

  @Override
  public Stream<Choice> choices(Rack rack, int seat) {
    return options(rack, seat)
        .map(
            move -> {
              int column = move.path("move").intValue();
              return Choice.ofCell(label(move), move, RackBoard.name(rack.height(column), column));
            });
  }

  @Override
  public ObjectNode withBoardData(ObjectNode view) {
    view.putArray(BOARD_DATA).add(RackBoard.of(view));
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
    return 27;
  }

  /** Brackets mark the winning line or, until there is one, the last disc. */
  @Override
  public List<String> picture(ObjectNode view) {
    Rack rack = Rack.of(view);
    long marked = rack.winningDiscs();
    JsonNode last = view.path("last_move");
    if (marked == 0 && last.isNumber()) {
      marked = Rack.bit(rack.height(last.intValue()) - 1, last.intValue());
    }
    List<String> lines = new ArrayList<>();
    for (int row = Rack.ROWS - 1; row >= 0; row--) {
      StringBuilder line = new StringBuilder("|");
      for (int column = 0; column < Rack.COLUMNS; column++) {
        Integer owner = rack.owner(row, column);
        char disc = owner == null ? '.' : MARKS.charAt(owner);
        line.append((marked & Rack.bit(row, column)) != 0 ? "[" + disc + "]" : " " + disc + " ");
      }
      lines.add(line + "|");
    }
    lines.set(0, lines.get(0) + "    X {0}");
    lines.set(1, lines.get(1) + "    O {1}");
    lines.add("+---------------------+");
    lines.add("  0  1  2  3  4  5  6");
    return lines;
  }

  /** Two discs would give only 49 openings. */
  @Override
  public int openingLength() {
    return 4;
  }

  @Override
  public Notation notation() {
    return new NumberNotation("column", "Type the number under a column, from 0 to 6.");
  }

  @Override
  public Presentation presentation() {
    RulesText rules =
        new RulesText(
            """
            Drop discs in turn. Four in a row wins: across, up or on a slant.

            A disc falls to the lowest free place of its column. A full rack is a draw.
            """);
    Rack sample = Rack.EMPTY;
    for (int column : new int[] {3, 2, 3, 3, 2, 4, 4, 1, 2, 5, 3}) {
      sample = sample.drop(sample.mover(), column);
    }
    return new Presentation(
        rules,
        List.of("Red", "Yellow"),
        Map.of("win", "Four in a row.", "draw", "The board is full."),
        withBoardData(view(sample, Viewer.PUBLIC).putNull("last_move")));
  }

  @Override
  public Map<String, Strategy> strategies() {
    return Map.of("random", Strategy.RANDOM, "greedy", new Greedy(), "strong", new Strong());
  }
}
