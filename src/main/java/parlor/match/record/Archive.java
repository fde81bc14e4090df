package parlor.match.record;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import parlor.base.HiddenNames;
import parlor.game.Placings;
import parlor.game.Reason;
import parlor.match.EncodedEntry;
import parlor.match.Header;
import parlor.match.Match;
import parlor.match.Outcome;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.match.conduct.Conduct;
import parlor.match.conduct.Fault;

/** The finished matches. No call blocks, and futures complete on the archive's own threads. */
public interface Archive {
  /**
   * A finished match without its events.
   *
   * @param events how many it has
   * @param acted the seats that played at least one action
   * @param departures the seats that gave it up
   * @param conduct by seat, for a match that is part of a tournament or a league
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  record Summary(
      Header header,
      Outcome outcome,
      int events,
      int undos,
      List<Integer> acted,
      List<Departure> departures,
      @Nullable List<Conduct> conduct) {
    public Summary {
      departures = requireNonNullElse(departures, Departure.ending(outcome));
      // Formats 1 to 5 filed no ranks. Those of two seats follow from the winner.
      if (header.plan().seats().size() == 2) {
        outcome = outcome.placedBy(Placings.of(2));
      }
    }

    public static Summary of(Match match) {
      return new Summary(
          match.header().withoutAddress(),
          match.outcome().orElseThrow(),
          match.head(),
          match.undos(),
          IntStream.range(0, match.seats().size())
              .filter(seat -> match.lastAnswer(seat).isPresent())
              .boxed()
              .toList(),
          Departure.in(match),
          match.plan().kind() == Plan.Kind.TOURNAMENT || match.plan().script() != null
              ? IntStream.range(0, match.seats().size()).mapToObj(match::conductOf).toList()
              : null);
    }

    public boolean leftBy(Reason reason, int seat) {
      return departures.stream().anyMatch(one -> one.seat() == seat && one.reason() == reason);
    }

    /** That by which this seat's bot was taken out. */
    public Optional<Fault.Kind> faultOf(int seat) {
      return departures.stream().filter(one -> one.seat() == seat).findAny().map(Departure::fault);
    }
  }

  /**
   * A page of the public matches, newest first.
   *
   * @param player a {@link Player#historyKey}, in any case
   * @param before only matches with a lower id
   */
  record Query(@Nullable String player, @Nullable String game, long before, int limit) {}

  /**
   * The same, of players whose name has a word that begins with each word of the text, whatever the
   * case and the accents. A hidden name has no words.
   */
  record NameQuery(
      String text, HiddenNames hiddenNames, @Nullable String game, long before, int limit) {}

  /** Why a public match is no longer there. */
  enum Deletion {
    /** It was a perpetual table's, and nobody had replayed it lately. */
    HOUSE_MATCH,
    /** It was older than the server keeps its matches. */
    EXPIRED
  }

  /** A match with its place in the order in which matches ended. */
  record Finished(long place, Summary summary) {}

  /** The {@link Plan#isScored scored} matches that ended after this place, in that order. */
  CompletableFuture<List<Finished>> scoredAfter(long place, int limit);

  record Score(long wins, long draws, long losses) {}

  /** A bot by its {@code team/name}, or {@code null} for all people together. */
  record Opponent(@Nullable String bot, Score score, long lastPlayedAt) {}

  /** A registered bot's public matches in one game, and its latest opponents there. */
  record Career(Score total, List<Opponent> opponents) {
    public static final int MAX_OPPONENTS = 100;
  }

  CompletableFuture<Optional<List<EncodedEntry>>> log(long match);

  CompletableFuture<Optional<List<EncodedEntry>>> log(long table, int number);

  /** The last 100, oldest first. */
  CompletableFuture<List<Summary>> ofTable(long table);

  CompletableFuture<List<Summary>> search(Query query);

  CompletableFuture<List<Summary>> search(NameQuery query);

  /** Spares a perpetual table's match from deletion, until 1,000 others have been replayed. */
  CompletableFuture<Void> keepReplayed(long match);

  /** Empty for a private match, as for one that never was; and for one deleted long ago. */
  CompletableFuture<Optional<Deletion>> deletionOf(long match);

  /** Whether a public match of this table has been deleted, but not long ago. */
  CompletableFuture<Boolean> hasDeletedOf(long table);

  /** Of the bot {@code team/name}. Aborted matches do not count. */
  CompletableFuture<Career> career(String bot, String game);

  /**
   * Of the last {@code limit} matches, those that ended at or after this date, latest first. No log
   * is read, so one that was filed without ranks may lack them.
   */
  CompletableFuture<List<Summary>> endedSince(long date, int limit);
}
