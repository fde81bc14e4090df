package parlor.match.record;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import com.fasterxml.jackson.databind.node.ArrayNode;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import parlor.base.HiddenNames;
import parlor.game.Input;
import parlor.game.Reason;
import parlor.match.Header;
import parlor.match.Ids;
import parlor.match.Match;
import parlor.match.Outcome;
import parlor.match.Player;
import parlor.match.Views;
import parlor.match.conduct.Fault;

/**
 * All that is known of a finished match, in the form in which it is published and checked.
 *
 * @param format of this record
 * @param ranks {@code null} for an aborted match, and in a file from before there were any
 * @param head the first digits of the chain
 * @param left the seats whose leaving ended the match
 * @param outAtStart the seats that took no part, since they had left before the last restart
 * @param seed {@code null}, as are the client seeds, while a mirror match still uses these dice
 * @param steps what the rules were asked, in order; those that were undone are not among them
 * @param events with their secrets: what the chain is taken over
 */
@JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
public record MatchRecord(
    int format,
    String id,
    String table,
    int match,
    String game,
    int rulesVersion,
    List<Participant> players,
    boolean rated,
    String openedAt,
    String endedAt,
    String result,
    @JsonSetter(nulls = Nulls.SET) @Nullable Integer winner,
    @JsonSetter(nulls = Nulls.SET) @Nullable List<Integer> ranks,
    @JsonSetter(nulls = Nulls.SET) @Nullable List<Number> scores,
    Reason reason,
    List<Integer> left,
    int undos,
    int restarts,
    List<Integer> outAtStart,
    String head,
    String chain,
    String commitment,
    @JsonSetter(nulls = Nulls.SET) @Nullable String seed,
    @JsonSetter(nulls = Nulls.SET) @Nullable List<String> clientSeeds,
    List<Step> steps,
    ArrayNode events) {
  static final int FORMAT = 1;

  /**
   * Who sat in a seat.
   *
   * @param version of a bot that Parlor ran
   * @param fault by which such a bot lost
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  record Participant(
      int seat,
      String name,
      String id,
      boolean human,
      @JsonSetter(nulls = Nulls.SET) @Nullable Integer version,
      @JsonSetter(nulls = Nulls.SET) Fault.@Nullable Kind fault) {}

  /**
   * One decision of the rules.
   *
   * @param draw the number of the dice that they were handed
   * @param events how many events followed from it
   */
  record Step(Input input, long draw, int events) {}

  public static MatchRecord of(Match match, @Nullable Reveal reveal) {
    Header header = match.header();
    Outcome outcome = match.outcome().orElseThrow();
    return new MatchRecord(
        FORMAT,
        Ids.match(header.id()),
        Ids.table(header.table()),
        header.number(),
        header.plan().game(),
        header.rulesVersion(),
        IntStream.range(0, match.seats().size()).mapToObj(seat -> seat(match, seat)).toList(),
        header.plan().rated(),
        Instant.ofEpochMilli(header.openedAt()).toString(),
        Instant.ofEpochMilli(outcome.endedAt()).toString(),
        outcome.result(),
        outcome.winner(),
        outcome.shownRanks(),
        outcome.scores(),
        outcome.reason(),
        outcome.left(),
        match.undos(),
        match.restarts(),
        match.outAtStart().stream().sorted().toList(),
        outcome.head(),
        outcome.chain(),
        header.commitment(),
        reveal == null ? null : reveal.seed(),
        reveal == null ? null : reveal.clientSeeds(),
        match.steps().stream()
            .map(step -> new Step(step.input(), step.draw(), step.events().size()))
            .toList(),
        Views.allEvents(match));
  }

  private static Participant seat(Match match, int seat) {
    Player player = match.seats().get(seat);
    HiddenNames hiddenNames = match.hiddenNames();
    // A bot's id spells its name.
    String id =
        hiddenNames.isHidden(player.name()) ? hiddenNames.shown(player.name()) : player.id();
    Fault fault = match.conductLog().faults().get(seat);
    return new Participant(
        seat,
        match.names().get(seat),
        id,
        player.isHuman(),
        player.isRun() ? player.version() : null,
        fault == null ? null : fault.kind());
  }
}
