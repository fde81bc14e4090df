package parlor.games.program;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parlor.base.Json;
import parlor.game.Ask;
import parlor.game.Event;
import parlor.game.GameInfo;
import parlor.game.Status;
import parlor.game.Viewer;
import parlor.game.check.ContractViolation;
import parlor.games.ReplyPart;
import parlor.games.program.board.BoardData;

/**
 * Where a program's match stands. The program keeps nothing, so its last word on the match travels
 * in the memo of an event, and is stored with it.
 *
 * @param memo {@code state}, {@code status} and {@code views} of the last reply; empty at first
 */
public record Checkpoint(int seats, List<Integer> out, ObjectNode memo) {
  static ObjectNode memoOf(ReplyPart reply) {
    ReplyPart state = reply.get("state");
    if (state.node().isMissingNode()) {
      throw state.wrong("the state after this request");
    }
    ObjectNode memo = Json.object().set("state", state.node());
    memo.set("status", reply.get("status").object());
    return memo.set("views", reply.get("views").object());
  }

  boolean hasStarted() {
    return !memo.isEmpty();
  }

  JsonNode state() {
    return memo.path("state");
  }

  Checkpoint after(Event event) {
    List<Integer> gone =
        event.kind().equals(Event.PLAYER_LEFT)
            ? Stream.concat(out.stream(), Stream.of(requireNonNull(event.seat()))).sorted().toList()
            : out;
    return new Checkpoint(seats, gone, event.memo() instanceof ObjectNode next ? next : memo);
  }

  int seat(ReplyPart part) {
    return part.whole(0, seats - 1);
  }

  /** Until the start, the match needs chance: that first draw is the start request. */
  Status status() {
    if (!hasStarted()) {
      int first = IntStream.range(0, seats).filter(seat -> !out.contains(seat)).min().orElse(0);
      return Status.chance(1, first, "starting");
    }
    ReplyPart status = part("status");
    List<Ask> asks = status.each("asks").stream().map(this::ask).toList();
    int turn = status.get("turn").whole(1, Integer.MAX_VALUE);
    int active =
        status.find("active").map(this::seat).orElse(asks.isEmpty() ? 0 : asks.get(0).seat());
    if (status.flag("over")) {
      return new Ending(this, status).status(turn, active);
    }
    String phase = status.find("phase").map(ReplyPart::word).orElse("playing");
    return status.flag("chance")
        ? Status.chance(turn, active, phase)
        : Status.asking(turn, active, phase, asks);
  }

  Optional<String> warning() {
    return hasStarted() && part("status").flag("over")
        ? new Ending(this, part("status")).warning()
        : Optional.empty();
  }

  private Ask ask(ReplyPart ask) {
    Optional<ReplyPart> update = ask.find("update");
    update.ifPresent(fields -> fields.get("type").word());
    return new Ask(
        seat(ask.get("seat")),
        ask.find("kind").map(ReplyPart::word).orElse("move"),
        ask.get("prompt").text(),
        update.map(ReplyPart::object).orElse(null));
  }

  Stream<ReplyPart> options(int seat) {
    if (!hasStarted()) {
      return Stream.empty();
    }
    return part("status").each("asks").stream()
        .filter(ask -> seat(ask.get("seat")) == seat)
        .flatMap(ask -> ask.get("options").list().stream());
  }

  /** A viewer for whom the program gave no view gets the public one. */
  ReplyPart view(Viewer viewer) {
    if (!hasStarted()) {
      return new ReplyPart("", Json.object());
    }
    ReplyPart views = part("views");
    List<ReplyPart> own = views.each("seats");
    if (viewer.omniscient()) {
      return views.find("all").orElse(views.get("public"));
    }
    return viewer.seat() < own.size() ? own.get(viewer.seat()) : views.get("public");
  }

  Optional<BoardData> board(Viewer viewer) {
    return BoardData.of(view(viewer), seats);
  }

  /** Reads all that a table ever will, so that a stored memo can always be read. */
  void validate(GameInfo info) {
    Status now = status();
    ReplyPart status = part("status");
    boolean asks = !status.each("asks").isEmpty();
    if (Stream.of(asks, status.flag("chance"), status.flag("over")).filter(is -> is).count() != 1) {
      throw ContractViolation.malformed(
          "\"status\" needs exactly one of \"asks\", \"chance\" and \"over\"");
    }
    if (now.winner() != null && out.contains(now.winner())) {
      throw ContractViolation.malformed("the winner, seat " + now.winner() + ", is out");
    }
    Map<String, BoardData> boards = validateViews();
    Set<Integer> unavailable = new HashSet<>(out);
    for (Ask ask : now.asks()) {
      if (!unavailable.add(ask.seat())) {
        throw ContractViolation.malformed("seat " + ask.seat() + " is asked twice, or is out");
      }
      validateOptions(ask.seat(), info, boards.get(view(Viewer.at(ask.seat())).path()));
    }
  }

  /** Gives the boards that it has read, by the path of their view. */
  private Map<String, BoardData> validateViews() {
    List<ReplyPart> views = new ArrayList<>(part("views").each("seats"));
    if (!views.isEmpty() && views.size() != seats) {
      throw ContractViolation.malformed(
          "\"views.seats\" needs a view for each of the " + seats + " seats");
    }
    views.add(view(Viewer.PUBLIC));
    part("views").find("all").ifPresent(views::add);
    Map<String, BoardData> boards = new HashMap<>();
    for (ReplyPart view : views) {
      view.each("picture").forEach(ReplyPart::text);
      BoardData.of(view, seats).ifPresent(board -> boards.put(view.path(), board));
    }
    return boards;
  }

  private void validateOptions(int seat, GameInfo info, @Nullable BoardData board) {
    List<ReplyPart> options = options(seat).toList();
    if (options.isEmpty()) {
      throw ContractViolation.malformed("seat " + seat + " is asked but has no options");
    }
    for (ReplyPart option : options) {
      if (board != null) {
        board.picks(option, seat);
      }
      if (info.action(option.get("type").text()).isEmpty()) {
        throw option.get("type").wrong("a type that the game has described");
      }
    }
  }

  private ReplyPart part(String name) {
    return new ReplyPart(name, memo.path(name));
  }
}
