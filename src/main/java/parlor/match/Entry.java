package parlor.match;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import parlor.game.Event;
import parlor.game.Input;
import parlor.match.conduct.Fault;
import parlor.match.conduct.Thought;

/** One record of a match's log. Entries are stored for good, so none ever changes its meaning. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "entry")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Entry.Opened.class, name = "opened"),
  @JsonSubTypes.Type(value = Entry.Seated.class, name = "seated"),
  @JsonSubTypes.Type(value = Entry.Started.class, name = "started"),
  @JsonSubTypes.Type(value = Entry.Seeded.class, name = "seeded"),
  @JsonSubTypes.Type(value = Entry.Stepped.class, name = "stepped"),
  @JsonSubTypes.Type(value = Entry.Refusals.class, name = "refusals"),
  @JsonSubTypes.Type(value = Entry.Faulted.class, name = "faulted"),
  @JsonSubTypes.Type(value = Entry.Undone.class, name = "undone"),
  @JsonSubTypes.Type(value = Entry.Restarted.class, name = "restarted"),
  @JsonSubTypes.Type(value = Entry.Ended.class, name = "ended")
})
public sealed interface Entry {
  record Opened(Header header) implements Entry {}

  /** An invite was used. */
  record Seated(int seat, Player player) implements Entry {}

  record Started(long at) implements Entry {}

  /** A seat's half of the dice. */
  record Seeded(int seat, String seed) implements Entry {}

  /**
   * One decision of the rules.
   *
   * @param draw the number of the dice stream that the rules were handed
   * @param answer for a player's act, how it was given
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  record Stepped(Input input, long draw, List<Event> events, @Nullable Timing answer)
      implements Entry {}

  /**
   * What a table knows about an act, and its rules do not.
   *
   * @param bankMillis what is left on the seat's clock afterwards, if time carries over
   * @param extras the fields that the action does not define, which reach the players only
   * @param thought if Parlor runs the bot that gave it
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  record Timing(
      long tookMillis,
      @Nullable Long bankMillis,
      @Nullable ObjectNode extras,
      @Nullable Thought thought) {}

  /** How many of each seat's answers have been refused so far. It is stored with the next step. */
  record Refusals(Map<Integer, Integer> bySeat) implements Entry {}

  /** Why a bot is about to be taken out. */
  record Faulted(int seat, Fault fault) implements Entry {}

  /** All but the first {@code keep} steps that count are taken back. */
  record Undone(int keep) implements Entry {}

  /** The match begins again, without those who are out. */
  record Restarted() implements Entry {}

  record Ended(Outcome outcome) implements Entry {}
}
