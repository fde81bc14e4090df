package parlor.tournament.service;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import parlor.match.record.Archive;
import parlor.rating.Rating;
import parlor.rating.Ratings;
import parlor.tournament.Involvement;
import parlor.tournament.Tournament;

/** Where tournaments and ratings are stored. Only {@link #load} blocks. */
public interface ResultsStore extends Ratings.History {
  /**
   * How far the results have been counted.
   *
   * @param counted the {@link Archive.Finished#place} of the last match that it has counted
   * @param aliveAt a date on which the server ran
   */
  record Mark(long counted, long aliveAt) {}

  /** What a start finds: of the tournaments, those that are not over. */
  record Loaded(Mark mark, List<Tournament> tournaments, List<Rating> ratings) {}

  /** A tournament that changed, or is new. Only what differs need be written. */
  record Revised(@Nullable Tournament before, Tournament after) {}

  /** A rating, and the match that it came from. */
  record Rated(Rating rating, long match, long date) {}

  /** The ids of tournaments, and ratings with their history. They go after all else is written. */
  record Deleted(List<String> tournaments, List<Rating.Key> ratings) {
    boolean isEmpty() {
      return tournaments.isEmpty() && ratings.isEmpty();
    }
  }

  /** A tournament, and one account's part in it. */
  record Involved(Tournament.Listing listing, Involvement involvement) {}

  /** One commit. No two of its {@code ratings} have the same key. */
  record Changes(
      Mark mark,
      List<Revised> tournaments,
      List<Rating> ratings,
      List<Rated> history,
      Deleted deleted) {}

  Loaded load();

  /** Writes all of it or nothing. */
  CompletableFuture<Void> commit(Changes changes);

  CompletableFuture<Optional<Tournament>> tournament(String id);

  /**
   * The public tournaments, or else all that one account organises or co-organises, which for
   * {@link Tournament#ADMIN} is all: unfinished first, then newest first.
   */
  CompletableFuture<List<Tournament.Listing>> list(@Nullable String organiser, int limit);

  /** Those for a group, in any case, in the same order. */
  CompletableFuture<List<Tournament.Listing>> ofGroup(String group, int limit);

  /** What ties these accounts to tournaments, the newest tournament first. */
  CompletableFuture<List<Involved>> involving(List<String> accounts, int limit);

  /** Those that an address made, in the same order. */
  CompletableFuture<List<Tournament.Listing>> madeBy(String address, int limit);
}
