package parlor.match.record;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import parlor.base.HiddenNames;
import parlor.base.Json;
import parlor.game.Catalog;
import parlor.game.Event;
import parlor.game.Input;
import parlor.game.Reason;
import parlor.game.Viewer;
import parlor.match.EncodedEntry;
import parlor.match.Entry;
import parlor.match.Ids;
import parlor.match.Match;
import parlor.match.Outcome;
import parlor.match.Player;
import parlor.match.Question;
import parlor.match.Views;

/** The decisions that players made in a finished match, each with what its seat knew. */
public final class PlayedPositions {
  /**
   * An act that counts.
   *
   * @param asked the match when the question was put. Where two seats are asked at once, the other
   *     may have answered since.
   * @param step its index among the steps that count
   */
  private record Answered(Match asked, int step, Input.Act act, List<Event> events) {}

  private final Map<Integer, Match> askedAt = new HashMap<>();
  private final List<Answered> answers = new ArrayList<>();
  private Match match;

  private PlayedPositions(Match opened) {
    match = opened;
  }

  /** Folds the log once. A view and its options are worked out only when the stream is read. */
  public static Stream<ObjectNode> of(
      Catalog catalog, HiddenNames hiddenNames, List<EncodedEntry> log, Predicate<Player> wanted) {
    PlayedPositions walk = new PlayedPositions(Match.fold(catalog, hiddenNames, log.subList(0, 1)));
    log.subList(1, log.size()).forEach(encoded -> walk.add(encoded.entry()));
    Outcome outcome = walk.match.outcome().orElseThrow();
    return outcome.reason() == Reason.ABORTED
        ? Stream.empty()
        : walk.answers.stream()
            .filter(answer -> wanted.test(walk.match.seats().get(answer.act().seat())))
            .map(answer -> walk.json(answer, outcome));
  }

  private void add(Entry entry) {
    // An act with no answer is one of the opening, which the table plays by itself.
    if (entry instanceof Entry.Stepped step
        && step.input() instanceof Input.Act act
        && step.answer() != null) {
      Match asked = askedAt.getOrDefault(act.seat(), match);
      answers.add(new Answered(asked, match.stepCount(), act, step.events()));
    }
    match = match.with(entry);
    // An undo or a restart leaves fewer steps.
    while (!answers.isEmpty() && answers.get(answers.size() - 1).step() >= match.stepCount()) {
      answers.remove(answers.size() - 1);
    }
    askedAt
        .entrySet()
        .removeIf(
            old -> !old.getValue().questionOf(old.getKey()).equals(match.questionOf(old.getKey())));
    for (Question question : match.questions()) {
      askedAt.putIfAbsent(question.seat(), match);
    }
  }

  private ObjectNode json(Answered answer, Outcome outcome) {
    int seat = answer.act().seat();
    ObjectNode json =
        Json.object()
            .put("match", Ids.match(match.id()))
            .put("game", match.plan().game())
            .put("seat", seat)
            .put("player", match.names().get(seat));
    json.set("view", Views.of(answer.asked(), Viewer.at(seat)));
    List<ObjectNode> options = Views.options(answer.asked(), seat).orElse(null);
    json.set("options", options == null ? json.nullNode() : Json.array().addAll(options));
    json.set("action", options == null ? answer.act().action() : asListed(answer, options));
    List<Number> scores = outcome.scores();
    return json.put("result", match.hasLost(seat) ? "loss" : outcome.result())
        .put("winner", outcome.winner())
        .put("rank", outcome.ranks().get(seat))
        .<ObjectNode>set("score", Json.tree(scores == null ? null : scores.get(seat)))
        .put("reason", outcome.reason().word());
  }

  /** The rules may take another spelling, such as b7 for B7. Their event then has their own. */
  private static JsonNode asListed(Answered answer, List<ObjectNode> options) {
    JsonNode sent = answer.act().action();
    Stream<JsonNode> told =
        answer.events().stream()
            .filter(event -> event.kind().equals(Event.ACTION))
            .limit(1)
            .map(event -> event.field(Event.ACTION));
    return Stream.concat(Stream.of(sent), told)
        .filter(action -> options.stream().anyMatch(action::equals))
        .findFirst()
        .orElse(sent);
  }
}
