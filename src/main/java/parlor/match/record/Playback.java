package parlor.match.record;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import parlor.base.Code;
import parlor.base.Json;
import parlor.base.Refusal;
import parlor.game.Event;
import parlor.game.Game;
import parlor.game.Placeholders;
import parlor.game.Position;
import parlor.game.Reason;
import parlor.game.Referee;
import parlor.match.Views;

/**
 * Checks anyone's record, and makes from it what a replay shows: a line for each event, and the
 * view before the first and after each. For no I/O thread.
 */
public final class Playback {
  /** Each line and each view repeats the names, so these bound the whole. */
  private static final int MAX_PLAYERS = 64;

  private static final int MAX_NAME = 100;
  private static final int MAX_LINE = 300;

  /** A program's views may be far larger than the events that lead to them. */
  private static final int MAX_VIEW_CHARACTERS = 16 << 20;

  private static final Instant LAST_DATE = Instant.parse("9999-01-01T00:00:00Z");

  private final MatchRecord record;
  private final List<String> names;
  private final Set<Integer> out;
  private final ArrayNode events = Json.array();
  private final ArrayNode views = Json.array();
  private int viewCharacters;

  private Playback(MatchRecord record) {
    this.record = record;
    names = record.players().stream().map(MatchRecord.Participant::name).toList();
    out = new HashSet<>(record.outAtStart());
  }

  /**
   * Refuses, with the cause, a file that is not one whole and consistent record. {@code rules}
   * finds a built-in game by its id, and {@code hosted} any game of this server.
   */
  public static ObjectNode of(
      byte[] file,
      Function<String, Optional<Game<?>>> rules,
      Function<String, Optional<Referee>> hosted) {
    MatchRecord record;
    try {
      record = RecordFile.readOne(file);
    } catch (Refusal unreadable) {
      throw refusal("This file cannot be replayed: " + unreadable.getMessage());
    }
    if (record.seed() == null || record.clientSeeds() == null) {
      throw refusal("This record has no seeds yet. Download it again once its mirror has ended.");
    }
    try {
      return new Playback(record).play(rules.apply(record.game()), hosted.apply(record.game()));
    } catch (Mismatch mismatch) {
      throw refusal(
          "This record was altered, or is damaged: "
              + StringUtils.stripEnd(mismatch.getMessage(), ".")
              + ".");
    }
  }

  private ObjectNode play(Optional<Game<?>> game, Optional<Referee> hosted) throws Mismatch {
    checkHeading();
    Audit.Depth depth = Audit.check(record, game, this::add);
    ObjectNode playback = Json.object();
    ObjectNode shown = playback.putObject("record").setAll((ObjectNode) Json.tree(record));
    if (record.reason() != Reason.ABORTED) {
      shown.set("ranks", Json.tree(RecordedPlacings.ranks(record)));
    }
    Optional<Game<?>> decided =
        depth == Audit.Depth.SEED
            ? hosted.filter(this::isPlayedAgainBy).map(Referee::game)
            : game.filter(rules -> depth == Audit.Depth.RULES);
    if (decided.isPresent()) {
      Position<?> start =
          Position.initial(decided.get(), names.size(), Set.copyOf(record.outAtStart()));
      views.insert(0, Views.ofRecord(start, names, Set.copyOf(record.outAtStart()), null, null));
      playback.set("views", views);
    } else {
      for (JsonNode event : record.events()) {
        addUnread(event);
      }
      playback.putNull("views");
    }
    return playback.set("events", events);
  }

  /**
   * Another server may have another game under this id, so a difference is no fault of the file.
   */
  private boolean isPlayedAgainBy(Referee program) {
    try {
      Audit.replay(record, program, this::add);
      return true;
    } catch (Mismatch otherRules) {
      events.removeAll();
      return false;
    }
  }

  /** What no chain and no rule covers. */
  private void checkHeading() throws Mismatch {
    if (names.isEmpty()
        || names.size() > MAX_PLAYERS
        || names.stream().anyMatch(name -> name.isBlank() || name.length() > MAX_NAME)) {
      throw new Mismatch("no match has such players");
    }
    if (record.winner() != null && !isSeat(record.winner())) {
      throw new Mismatch("the winner is none of the players");
    }
    if (record.ranks() != null && record.ranks().size() != names.size()) {
      throw new Mismatch("the ranks are not one for each player");
    }
    if (!isDate(record.endedAt())) {
      throw new Mismatch("\"ended_at\" is not a time");
    }
  }

  private static boolean isDate(String text) {
    try {
      Instant date = Instant.parse(text);
      return !date.isBefore(Instant.EPOCH) && date.isBefore(LAST_DATE);
    } catch (DateTimeParseException e) {
      return false;
    }
  }

  private boolean isSeat(int seat) {
    return seat >= 0 && seat < names.size();
  }

  private void add(Event event, Position<?> after) {
    addLine(record.events().get(events.size()), Placeholders.fill(event.line(), names));
    boolean over = events.size() == record.events().size();
    if (event.kind().equals(Event.PLAYER_LEFT) && event.seat() != null) {
      out.add(event.seat());
    }
    if (over || !after.game().isAppliedLater(event)) {
      while (views.size() < events.size()) {
        addView(after, over && views.size() == events.size() - 1);
      }
    }
  }

  private void addView(Position<?> after, boolean over) {
    List<Integer> ranks = over ? RecordedPlacings.ranks(record) : null;
    ObjectNode view = Views.ofRecord(after, names, out, ranks, over ? record.winner() : null);
    // As text, a view takes a tenth of the memory.
    String text = view.toString();
    viewCharacters += text.length();
    if (viewCharacters > MAX_VIEW_CHARACTERS) {
      throw refusal("This match is too long to replay from a file.");
    }
    views.addRawValue(new RawValue(text));
  }

  /** Only a game's rules have words for its events. Without them, the fields must do. */
  private void addUnread(JsonNode event) throws Mismatch {
    int seq = events.size() + 1;
    JsonNode seat = event.path("player");
    if (!(event instanceof ObjectNode whole)
        || event.path("seq").intValue() != seq
        || !event.path("kind").isTextual()
        || !(seat.isNull() || (seat.isInt() && isSeat(seat.intValue())))) {
      throw Mismatch.atEvent(seq, "it has no seq, kind or player that fits");
    }
    ObjectNode fields = whole.deepCopy().remove(List.of("seq", "kind", "player"));
    String what = event.path("kind").asText() + (fields.isEmpty() ? "" : " " + fields);
    addLine(event, shortened(seat.isNull() ? what : names.get(seat.intValue()) + ": " + what));
  }

  private void addLine(JsonNode event, String line) {
    events.addObject().put("line", line).set("event", event);
  }

  private static String shortened(String text) {
    return StringUtils.abbreviate(text, MAX_LINE);
  }

  private static Refusal refusal(String message) {
    return new Refusal(Code.BAD_REQUEST, shortened(message));
  }
}
