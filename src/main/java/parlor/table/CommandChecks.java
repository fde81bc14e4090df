package parlor.table;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import parlor.base.Code;
import parlor.base.Json;
import parlor.base.Refusal;
import parlor.base.Spelling;
import parlor.game.GameInfo;
import parlor.match.Ids;
import parlor.match.Match;
import parlor.match.Player;
import parlor.match.Question;
import parlor.table.message.TableCommand;

/** What a table refuses before its rules are asked. */
public final class CommandChecks {
  static final int MAX_UNDOS = 100;
  static final int MAX_EXTRA_BYTES = 256;

  /** An action is quoted inside records, frames and programs' replies, which must stay readable. */
  private static final int MAX_ACTION_DEPTH = 8;

  /** An action split into what its type defines, and the rest. */
  record Checked(ObjectNode action, @Nullable ObjectNode extras) {}

  private CommandChecks() {}

  public static Refusal over(long match) {
    return new Refusal(Code.MATCH_OVER, "Match " + Ids.match(match) + " is over.");
  }

  public static void playing(Match match, int seat) {
    if (!match.isStarted()) {
      throw new Refusal(Code.CONFLICT, "The match has not started: a seat is still open.");
    }
    if (match.out().containsKey(seat)) {
      throw new Refusal(Code.MATCH_OVER, "You are out of this match.");
    }
  }

  static void waiting(Match match) {
    if (match.plan().isFull()) {
      throw new Refusal(
          Code.CONFLICT,
          "Every seat is taken and the match has started, so it can only be given up.");
    }
  }

  static Checked act(Match match, TableCommand.Act act) {
    int seat = act.from().seat();
    playing(match, seat);
    if (match.seats().get(seat).isRun() && act.thought() == null) {
      throw new Refusal(Code.FORBIDDEN, "This server runs that bot, so nobody can move for it.");
    }
    GameInfo.ActionType type = typeOf(match.game().info(), act.action());
    asked(match, seat, act.quoted());
    if (Json.depth(act.action()) > MAX_ACTION_DEPTH) {
      throw new Refusal(
          Code.INVALID_MOVE, "An action may be nested " + MAX_ACTION_DEPTH + " deep at most.");
    }
    ObjectNode defined = Json.object();
    ObjectNode extras = Json.object();
    for (Map.Entry<String, JsonNode> field : act.action().properties()) {
      boolean known = field.getKey().equals("type") || type.fields().contains(field.getKey());
      (known ? defined : extras).set(field.getKey(), field.getValue());
    }
    if (extras.isEmpty()) {
      return new Checked(defined, null);
    }
    if (Json.bytes(extras).length > MAX_EXTRA_BYTES) {
      throw new Refusal(
          Code.BAD_REQUEST,
          "Fields that the action does not define, such as "
              + Spelling.quote(extras.fieldNames().next())
              + ", may take "
              + MAX_EXTRA_BYTES
              + " bytes in all.");
    }
    return new Checked(defined, extras);
  }

  public static void asked(Match match, int seat, @Nullable Long quoted) {
    Optional<Question> own = match.questionOf(seat);
    // Quoting a question that stands, but for another seat, is only out of turn.
    current(own.map(List::of).orElse(match.questions()), quoted);
    if (own.isEmpty()) {
      throw new Refusal(Code.NOT_YOUR_TURN, "It is not your turn. " + waitingFor(match));
    }
  }

  /** How many steps stay when this seat takes back its last answer. */
  static int undo(Match match, TableCommand.Undo undo) {
    int seat = undo.from().seat();
    playing(match, seat);
    if (!match.plan().allowsUndo(seat)) {
      throw new Refusal(
          Code.CONFLICT,
          "Undo works only against house bots, in an unrated match outside a tournament.");
    }
    if (match.header().mirror() != null) {
      throw new Refusal(Code.CONFLICT, "A mirror match keeps step with its pair, so has no undo.");
    }
    current(match.questions(), undo.quoted());
    if (match.undos() >= MAX_UNDOS) {
      throw new Refusal(Code.CONFLICT, "A match allows " + MAX_UNDOS + " undos.");
    }
    int last = match.lastActOf(seat);
    if (last < 0) {
      throw new Refusal(Code.CONFLICT, "You have made no move that could be undone.");
    }
    return last;
  }

  /** The open seat that this invite is for. */
  public static int invited(Match match, String inviteHash) {
    List<Player> seats = match.seats();
    return IntStream.range(0, seats.size())
        .filter(seat -> seats.get(seat).isOpen() && inviteHash.equals(seats.get(seat).tokenHash()))
        .findFirst()
        .orElseThrow(CommandChecks::noInvite);
  }

  /** The bot API knows one seat for a bot in a game, so a second would never be played. */
  static void maySit(Match match, Player player) {
    if (player.botApi() && match.plan().seatOf(player.id()).isPresent()) {
      throw new Refusal(
          Code.CONFLICT, "This bot has a seat at that table already. Each seat needs its own bot.");
    }
  }

  public static Refusal noInvite() {
    return new Refusal(Code.NOT_FOUND, "There is no such invite: it may be used, or have expired.");
  }

  private static GameInfo.ActionType typeOf(GameInfo game, ObjectNode action) {
    game.requireDescribed();
    JsonNode type = action.path("type");
    Optional<GameInfo.ActionType> known =
        type.isTextual() ? game.action(type.asText()) : Optional.empty();
    if (known.isPresent()) {
      return known.get();
    }
    List<String> types = game.actions().stream().map(GameInfo.ActionType::type).toList();
    throw new Refusal(
        Code.UNKNOWN_ACTION,
        type.isTextual()
            ? game.title()
                + " has no action "
                + Spelling.quote(type.asText())
                + ". "
                + Spelling.hint(type.asText(), types)
            : "An action needs a \"type\" in quotes, as in "
                + game.actions().get(0).example()
                + ".");
  }

  private static void current(List<Question> asks, @Nullable Long quoted) {
    if (quoted != null && asks.stream().noneMatch(question -> question.id() == quoted)) {
      throw new Refusal(Code.STALE, "That answers a turn that is past, so it did nothing.");
    }
  }

  private static String waitingFor(Match match) {
    return match.questions().isEmpty()
        ? "The match is waiting for the dice."
        : match.questions().stream()
            .map(question -> match.names().get(question.seat()))
            .collect(Collectors.joining(" and ", "The match is waiting for ", "."));
  }
}
