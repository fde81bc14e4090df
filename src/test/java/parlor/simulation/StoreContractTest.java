package parlor.simulation;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import parlor.base.DocumentStore;
import parlor.base.HiddenNames;
import parlor.game.Reason;
import parlor.games.tictactoe.TicTacToe;
import parlor.match.EncodedEntry;
import parlor.match.Entry;
import parlor.match.Header;
import parlor.match.Match;
import parlor.match.Outcome;
import parlor.match.Plan;
import parlor.match.TimeControl;
import parlor.match.record.Archive;
import parlor.rating.Glicko;
import parlor.rating.Rating;
import parlor.store.Store;
import parlor.table.Journal;
import parlor.table.clock.PlayTime;
import parlor.testing.Database;
import parlor.testing.ManualTime;
import parlor.testing.Play;
import parlor.testing.Results;
import parlor.testing.TestStore;
import parlor.tournament.Entrant;
import parlor.tournament.Format;
import parlor.tournament.Pairing;
import parlor.tournament.Tournament;
import parlor.tournament.TournamentActions;
import parlor.tournament.TournamentHead;
import parlor.tournament.TournamentSetup;
import parlor.tournament.service.ResultsStore;
import parlor.tournament.service.ResultsStore.Changes;
import parlor.tournament.service.ResultsStore.Deleted;
import parlor.tournament.service.ResultsStore.Rated;
import parlor.tournament.service.ResultsStore.Revised;

/**
 * What the simulation proves holds for the server only if its store behaves as the real ones do.
 */
@ParameterizedClass
@EnumSource(StoreContractTest.Kind.class)
class StoreContractTest {
  enum Kind {
    SQLITE,
    POSTGRESQL,
    FAKE
  }

  private static final Plan PLAN = Plan.of("tic-tac-toe", Play.guests(2), TimeControl.NONE);
  private static final ResultsStore.Mark MARK = new ResultsStore.Mark(7L << 32, 99L << 32);
  private static final Deleted NOTHING = new Deleted(List.of(), List.of());

  @Parameter Kind kind;
  @TempDir Path data;

  private final Disk disk = new Disk();
  private final Scheduler scheduler = new Scheduler(new Random(1));
  private TestStore opened;
  private Store real;
  private FakeStore fake;

  @BeforeEach
  void open() {
    ManualTime time = new ManualTime();
    if (kind == Kind.FAKE) {
      fake = new FakeStore(disk, scheduler, new PlayTime(time), Fault.NONE);
    } else {
      opened = TestStore.open(Database.Kind.valueOf(kind.name()), data, Optional.empty(), time);
      real = opened.store();
    }
  }

  @AfterEach
  void close() {
    if (real != null) {
      opened.close();
    }
  }

  private Journal.Recovered restart() {
    close();
    open();
    return journal().recover();
  }

  private Journal journal() {
    return real == null ? fake : real.journal();
  }

  private Archive archive() {
    return real == null ? fake : real.archive();
  }

  private ResultsStore results() {
    return real == null ? fake.results() : real.resultsStore();
  }

  private DocumentStore<Long> documents(String name) {
    return real == null ? fake.documents(name, Long.class) : real.documents(name, Long.class);
  }

  private <T> T done(CompletableFuture<T> work) {
    while (scheduler.step()) {
      // The fake store's threads take their turns.
    }
    return work.join();
  }

  private Match opened(long id) {
    return opened(id, PLAN);
  }

  private Match opened(long id, Plan plan) {
    Header header =
        new Header(id, id + 100, 1, 1, 0, "00".repeat(32), plan, List.of(0, 0), null, null, false);
    Match match = Match.opened(new TicTacToe(), HiddenNames.none(), header);
    done(journal().commit(List.of(new Journal.Append(match, 0))));
    return match;
  }

  private Match with(Match before, Entry entry) {
    Match after = before.with(entry);
    done(journal().commit(List.of(new Journal.Append(after, before.logLength()))));
    return after;
  }

  /** It takes several commits, as a real one does. */
  private Match started(long id) {
    return with(
        with(with(opened(id), new Entry.Started(0)), new Entry.Seeded(0, "a")),
        new Entry.Seeded(1, "b"));
  }

  private Match ended(Match match, long date) {
    return with(
        match,
        new Entry.Ended(
            new Outcome(
                null,
                List.of(1, 1),
                null,
                Reason.ABORTED,
                List.of(),
                null,
                "0".repeat(64),
                date,
                null)));
  }

  private List<Long> endedSince(long date, int limit) {
    return done(archive().endedSince(date, limit)).stream()
        .map(summary -> summary.header().id())
        .toList();
  }

  @Test
  void aStartFindsTheLiveMatchesInOrderAndTheHighestIds() {
    Match second = started(2);
    Match first = opened(1);
    ended(started(3), 10);
    ended(opened(4), 10);
    Journal.Recovered found = restart();
    assertThat(found.logs().stream().map(Supplier::get).map(EncodedEntry::join))
        .containsExactly(EncodedEntry.join(first.logFrom(0)), EncodedEntry.join(second.logFrom(0)));
    assertThat(List.of(found.lastMatch(), found.lastTable())).containsExactly(4L, 104L);
  }

  @Test
  void theArchiveHasAMatchThatWasPlayedOnceItsEndIsDurable() {
    Match match = started(1);
    assertThat(done(archive().log(1))).isEmpty();
    Match over = ended(match, 10);
    ended(opened(2), 10);
    assertThat(EncodedEntry.join(done(archive().log(1)).orElseThrow()))
        .isEqualTo(EncodedEntry.join(over.logFrom(0)));
    assertThat(done(archive().log(2))).isEmpty();
    assertThat(done(archive().endedSince(0, 10))).containsExactly(Archive.Summary.of(over));
  }

  @Test
  void theLastMatchesAreCountedAsMatchesInTheOrderThatTheyEnded() {
    Match longest = started(1);
    ended(started(2), 10);
    ended(started(3), 20);
    restart();
    ended(started(4), 30);
    // The date was set back.
    ended(longest, 25);
    assertThat(endedSince(0, 3)).containsExactly(1L, 4L, 3L);
    assertThat(endedSince(0, 4)).containsExactly(1L, 4L, 3L, 2L);
    assertThat(endedSince(25, 4)).containsExactly(1L, 4L);
    assertThat(endedSince(30, 1)).isEmpty();
  }

  @Test
  void aDocumentStoreTakesWritesInOrderAndApartFromOthers() {
    documents("one").write(Map.of("a", 1L, "b", 2L, "c", 3L), List.of());
    documents("other").put("a", 9L);
    documents("one").write(Map.of("a", 4L), List.of("b", "never put"));
    documents("one").remove(List.of("c"));
    documents("one").write(Map.of("both", 6L), List.of("both"));
    done(documents("one").put("c", 5L));
    restart();
    assertThat(documents("one").load()).isEqualTo(Map.of("a", 4L, "c", 5L, "both", 6L));
    assertThat(documents("other").load()).isEqualTo(Map.of("a", 9L));
  }

  @Test
  void scoredMatchesFollowTheirPlacesInTheOrderThatTheyEnded() {
    Match longest = with(opened(1, PLAN.asRated()), new Entry.Started(0));
    Plan event = PLAN.as(Plan.Kind.TOURNAMENT, "cup/1/0/0", "Cup");
    Match first = ended(with(opened(2, event), new Entry.Started(0)), 20);
    ended(started(3), 20);
    ended(opened(4, PLAN.asRated()), 20);
    restart();
    Match second = ended(longest, 10);
    List<Archive.Finished> all = done(archive().scoredAfter(0, 10));
    assertThat(all)
        .extracting(Archive.Finished::summary)
        .containsExactly(Archive.Summary.of(first), Archive.Summary.of(second));
    assertThat(done(archive().scoredAfter(0, 1))).containsExactly(all.get(0));
    assertThat(done(archive().scoredAfter(all.get(0).place(), 10))).containsExactly(all.get(1));
    assertThat(done(archive().scoredAfter(all.get(1).place(), 10))).isEmpty();
  }

  private static Tournament cup(String id, String organiser, long date, boolean inviteOnly) {
    return cup(id, organiser, date, inviteOnly, null);
  }

  private static Tournament cup(
      String id, String organiser, long date, boolean inviteOnly, String group) {
    TournamentSetup setup =
        new TournamentSetup(
            "Cup", "tic-tac-toe", Format.SWISS, 3, 1, 30, inviteOnly, true, group, 0, 2, 2);
    return new Tournament(
        TournamentHead.open(id, organiser, "code", "key", setup, "from " + organiser, date),
        PLAN.seats().stream()
            .map(player -> new Entrant(player, player.name(), Entrant.Participation.IN, null))
            .toList(),
        List.of());
  }

  private void commit(List<Revised> tournaments, List<Rated> rated, Deleted deleted) {
    List<Rating> ratings = rated.stream().map(Rated::rating).toList();
    done(results().commit(new Changes(MARK, tournaments, ratings, rated, deleted)));
  }

  private Tournament revise(Tournament before, Tournament after) {
    commit(List.of(new Revised(before, after)), List.of(), NOTHING);
    assertThat(done(results().tournament(after.id()))).contains(after);
    return after;
  }

  private static List<String> ids(List<Tournament.Listing> listings) {
    return listings.stream().map(listing -> listing.head().id()).toList();
  }

  @Test
  void aStartFindsTheMarkAndTheUnfinishedTournamentsOldestFirst() {
    assertThat(results().load())
        .isEqualTo(new ResultsStore.Loaded(new ResultsStore.Mark(0, 0), List.of(), List.of()));
    Tournament third = revise(null, cup("a", "ada", 20, false));
    Tournament second = revise(null, cup("c", "ada", 10, false));
    Tournament first = revise(null, cup("b", "ada", 10, false));
    revise(null, cup("d", "ada", 5, false).in(Tournament.State.CANCELLED, 6));
    restart();
    assertThat(results().load())
        .isEqualTo(new ResultsStore.Loaded(MARK, List.of(first, second, third), List.of()));
  }

  @Test
  void aTournamentIsReadAsItWasLastRevised() {
    Pairing paired = Pairing.of(0, 1);
    Pairing played = paired.with(Results.DRAW);
    Tournament cup = revise(null, cup("a", "ada", 10, false));
    cup = revise(cup, cup.in(Tournament.State.RUNNING, 11).withRounds(List.of(List.of(paired))));
    cup = revise(cup, cup.withRounds(List.of(List.of(played), List.of(paired))));
    cup = revise(cup, cup.withDraw(List.of(List.of(List.of(2, 0, 1)))));
    // An early finish strikes the second round out.
    revise(cup, TournamentActions.finish(cup, 12));
    commit(List.of(), List.of(), new Deleted(List.of("a"), List.of()));
    assertThat(done(results().tournament("a"))).isEmpty();
  }

  @Test
  void anAccountsTournamentsFollowItsOrganisers() {
    Tournament over = revise(null, cup("a", "ada", 10, true).in(Tournament.State.CANCELLED, 11));
    revise(null, cup("b", "bob", 20, true));
    revise(over, over.with(over.head().organisedBy("cy", 0, List.of("bob"))));
    assertThat(done(results().list("ada", 9))).isEmpty();
    assertThat(ids(done(results().list("bob", 9)))).containsExactly("b", "a");
    assertThat(done(results().involving(List.of("ada", "bob", "cy"), 9)))
        .map(row -> row.listing().head().id())
        .containsExactly("b", "a", "a");
    commit(List.of(), List.of(), new Deleted(List.of("a"), List.of()));
    assertThat(done(results().involving(List.of("cy"), 9))).isEmpty();
  }

  @Test
  void tournamentsAreListedUnfinishedFirstAndThenNewestFirst() {
    revise(null, cup("over", "ada", 40, false).in(Tournament.State.CANCELLED, 41));
    revise(null, cup("old", "ada", 10, false));
    revise(null, cup("invited", "ada", 30, true));
    revise(null, cup("new", "bob", 20, false));
    assertThat(ids(done(results().list(null, 9)))).containsExactly("new", "old", "over");
    assertThat(ids(done(results().list("ada", 9)))).containsExactly("invited", "old", "over");
    assertThat(ids(done(results().list(Tournament.ADMIN, 2)))).containsExactly("invited", "new");
    assertThat(ids(done(results().madeBy("from bob", 9)))).containsExactly("new");
  }

  @Test
  void aGroupsTournamentsAreFoundInAnyCase() {
    revise(null, cup("a", "ada", 10, false, "Année 2"));
    revise(null, cup("b", "ada", 20, false, "ANNÉE 2"));
    revise(null, cup("c", "ada", 30, false, "Année 3"));
    assertThat(ids(done(results().ofGroup("année 2", 9)))).containsExactly("b", "a");
  }

  @Test
  void tournamentsOfOneDateAreInTheOrderOfTheirIdsBytes() {
    List<String> inOrder = List.of("0a", "B", "_c", "a-z", "ab");
    inOrder.forEach(id -> revise(null, cup(id, "ada", 10, false)));
    assertThat(results().load().tournaments()).map(Tournament::id).isEqualTo(inOrder);
  }

  @Test
  void whatIsSyntaxToADatabaseIsOnlyTextInAKey() {
    List<String> keys = List.of("'", "\"", "\\", "{a,b}", "NULL", "", " ", "?", "%", "𠮷", "\n");
    keys.forEach(key -> documents("odd").put(key, 1L));
    done(documents("odd").remove(List.of("NULL", "%")));
    assertThat(documents("odd").load()).hasSize(keys.size() - 2).containsKeys("'", "\\", "{a,b}");
    keys.forEach(key -> revise(null, cup("of " + key, key, 10, false)));
    assertThat(done(results().involving(keys, 99))).hasSameSizeAs(keys);
    assertThat(done(results().involving(List.of(), 99))).isEmpty();
    keys.forEach(
        key ->
            assertThat(ids(done(results().madeBy("from " + key, 9)))).containsExactly("of " + key));
  }

  /** PostgreSQL's text cannot hold it, but a request's path can. */
  @Test
  void aKeyWithANulFindsNothing() {
    revise(null, cup("a", "ada", 10, false, "a"));
    assertThat(done(results().tournament("a\0"))).isEmpty();
    assertThat(done(results().ofGroup("a\0", 9))).isEmpty();
    assertThat(done(results().list("ada\0", 9))).isEmpty();
  }

  @Test
  void oneCommitTakesThousandsOfDocumentsAndRatings() {
    List<String> keys = IntStream.range(0, 12_000).mapToObj(Integer::toString).toList();
    done(
        documents("many")
            .write(keys.stream().collect(toMap(key -> key, Long::valueOf)), List.of()));
    done(documents("many").remove(keys.subList(1, keys.size())));
    assertThat(documents("many").load()).isEqualTo(Map.of("0", 0L));
    commit(List.of(), keys.stream().map(player -> afterWins(player, 1)).toList(), NOTHING);
    assertThat(results().load().ratings()).hasSameSizeAs(keys);
  }

  private static Rated afterWins(String player, int wins) {
    Glicko glicko = new Glicko(1500 + wins / 3.0, 300, 0.06);
    return new Rated(new Rating("tic-tac-toe", player, glicko, wins, 0, 0, true, 0), 10 + wins, 20);
  }

  @Test
  void aRatingIsItsLatestAndKeepsItsHistoryUntilItIsDeleted() {
    for (int wins = 1; wins <= 4; wins++) {
      commit(List.of(), List.of(afterWins("ada", wins), afterWins("bob", wins)), NOTHING);
    }
    Rating bob = afterWins("bob", 5).rating();
    commit(List.of(), List.of(afterWins("bob", 5)), new Deleted(List.of(), List.of(bob.key())));
    restart();
    assertThat(results().load().ratings()).containsExactly(afterWins("ada", 4).rating());
    assertThat(done(results().history(afterWins("ada", 3).rating(), 2)))
        .containsExactly(
            new Rating.Point(2, 12, 20, 1500 + 2 / 3.0, 300),
            new Rating.Point(3, 13, 20, 1501, 300));
    assertThat(done(results().history(bob, 1))).isEmpty();
  }
}
