package parlor.door.bot.message;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.fasterxml.jackson.databind.util.RawValue;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parlor.base.Json;
import parlor.game.Event;
import parlor.game.Position;
import parlor.game.Viewer;
import parlor.games.dicechess.DiceChess;
import parlor.games.dicechess.LegalTurns;
import parlor.match.Match;
import parlor.match.MatchEvent;
import parlor.match.Outcome;
import parlor.table.message.TableChange;
import parlor.table.message.TableSnapshot;

/**
 * Dice Chess in the messages that its bots know. Some drop a line that holds a value they have
 * never seen, so this may gain fields but no new message, seat, status or termination.
 */
public enum DiceChessDialect implements Dialect {
  INSTANCE;

  private static final List<JsonNode> SEATS =
      List.of(TextNode.valueOf("White"), TextNode.valueOf("Black"));

  private static final byte[] NO_TREE = "null".getBytes(US_ASCII);

  @Override
  public JsonNode seat(int seat) {
    return SEATS.get(seat);
  }

  @Override
  public JsonNode bySeat(List<? extends JsonNode> values) {
    return BotJson.tagged("white", values.get(0)).set("black", values.get(1));
  }

  @Override
  public String normalEnd(Outcome outcome) {
    return outcome.winner() == null ? "Draw" : "KingCaptured";
  }

  public static String dfen(Position<?> position) {
    return position.view(Viewer.PUBLIC).path("dfen").asText();
  }

  @Override
  public void addPosition(ObjectNode state, TableSnapshot snapshot, int seat) {
    Match match = snapshot.match();
    String dfen = dfen(match.position());
    boolean pending = !match.questions().isEmpty();
    state.put("dfen", dfen).set("activeSeat", seat(match.status().active()));
    state.put("dicePending", pending).set("legalMoves", pending ? tree(dfen) : null);
  }

  private static @Nullable JsonNode tree(String dfen) {
    return LegalTurns.inlineTree(dfen)
        .map(
            json ->
                Json.MAPPER.getNodeFactory().rawValueNode(new RawValue(new String(json, US_ASCII))))
        .orElse(null);
  }

  @Override
  public Stream<ObjectNode> history(Match match, int seat) {
    // Rolls and turns alternate, and a roll may be left over at the end.
    List<MatchEvent> events = match.eventsAfter(0);
    return IntStream.range(0, events.size() / 2)
        .mapToObj(
            turn ->
                addTurn(Json.object(), events.get(2 * turn + 1).event())
                    .set("dice", events.get(2 * turn).event().field("dice")));
  }

  @Override
  public List<byte[]> linesOf(TableChange change, int seat) {
    List<byte[]> lines = new ArrayList<>();
    for (MatchEvent matchEvent : change.events()) {
      Event event = matchEvent.event();
      ObjectNode fields = Json.object().put("v", matchEvent.version());
      lines.add(
          event.kind().equals(DiceChess.DICE_ROLLED)
              ? rolled(fields, event, change.after())
              : BotJson.line("TurnPlayed", addTurn(fields, event)));
    }
    return lines;
  }

  private byte[] rolled(ObjectNode fields, Event roll, TableSnapshot snapshot) {
    String dfen = roll.field("dfen").asText();
    fields.set("seat", seat(requireNonNull(roll.seat())));
    fields.set("dice", roll.field("dice"));
    fields.put("dfen", dfen).set("clocks", clocks(snapshot));
    return BotJson.line(
        "DiceRolled", fields, "legalMoves", LegalTurns.inlineTree(dfen).orElse(NO_TREE));
  }

  private ObjectNode addTurn(ObjectNode fields, Event turn) {
    fields.set("seat", seat(requireNonNull(turn.seat())));
    fields.set("moves", turn.field(Event.ACTION).path("moves"));
    return fields.set("fenAfter", turn.field("fenAfter"));
  }

  @Override
  public boolean isAllPublic() {
    return true;
  }

  /** There is no word for an undo. A second snapshot, with a higher {@code v}, says it all. */
  @Override
  public List<byte[]> rewound(Match match) {
    return List.of();
  }
}
