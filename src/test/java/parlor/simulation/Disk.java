package parlor.simulation;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import parlor.account.AccountStore;
import parlor.game.Input;
import parlor.match.EncodedEntry;
import parlor.match.Entry;
import parlor.match.Match;
import parlor.match.record.Archive;
import parlor.table.Journal;

/** What survives a crash. It is the truth that every client's picture is held against. */
final class Disk {
  final Map<Long, Match> matches = new TreeMap<>();
  private final Map<String, Map<String, Object>> collections = new HashMap<>();
  final StoredResults results = new StoredResults();

  /** Hears of each new match. */
  Consumer<Match> onOpened = match -> {};

  /** How often each move is in a log, by the tag that its sender gave it. */
  private final Map<Integer, Integer> moves = new HashMap<>();

  /** In the order in which they ended. */
  private final List<Match> ended = new ArrayList<>();

  void append(Journal.Append append) {
    Match before = matches.put(append.after().id(), append.after());
    Audit.check(before == null || !before.isOver(), "a match has one result, and nothing after it");
    Audit.check(
        append.position() == (before == null ? 0 : before.logLength()), "a log grows at its end");
    if (before == null) {
      onOpened.accept(append.after());
    }
    if (append.after().isOver() && append.after().isStarted()) {
      ended.add(append.after());
    }
    for (EncodedEntry logged : append.entries()) {
      if (logged.entry() instanceof Entry.Stepped step
          && step.answer() != null
          && step.answer().extras() != null) {
        int copies = moves.merge(step.answer().extras().path(Moves.TAG).asInt(), 1, Integer::sum);
        Audit.check(copies == 1, "no move is applied twice");
      }
    }
  }

  boolean hasMove(int tag) {
    return moves.containsKey(tag);
  }

  Stream<Match> finished() {
    return ended.stream();
  }

  /** The scored matches that ended after this place. Places count all matches, from 1. */
  Stream<Archive.Finished> scoredAfter(long place) {
    return IntStream.range((int) place, ended.size())
        .filter(at -> ended.get(at).plan().isScored())
        .mapToObj(at -> new Archive.Finished(at + 1, Archive.Summary.of(ended.get(at))));
  }

  Map<String, Object> collection(String name) {
    return collections.computeIfAbsent(name, unused -> new LinkedHashMap<>());
  }

  /** By id. */
  Map<String, Object> accounts() {
    return collection(AccountStore.COLLECTION);
  }

  static boolean hasActed(Match match, int seat) {
    return match.steps().stream()
        .anyMatch(
            step ->
                step.answer() != null
                    && step.input() instanceof Input.Act act
                    && act.seat() == seat);
  }
}
