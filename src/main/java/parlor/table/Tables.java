package parlor.table;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import parlor.base.AddressQuota;
import parlor.base.Refusal;
import parlor.base.Time;
import parlor.base.Tokens;
import parlor.game.Catalog;
import parlor.game.Referee;

/** Opens tables, recovers them, and finds matches, live or finished. For any thread. */
public final class Tables {
  private static final Logger LOG = LoggerFactory.getLogger(Tables.class);

  /** For a table that the server opens by itself, which counts against no address. */
  public static final String NO_ADDRESS = AddressQuota.NO_ADDRESS;

  public record Settings(
      Duration seedWait, Duration abandonAfter, int liveMatches, int liveMatchesPerAddress) {}

  /**
   * How many matches a player may have at once outside tournaments, if one of them is this one. It
   * may throw a {@link Refusal} that says why there is no room.
   */
  public interface Capacity {
    int of(Player player, Plan plan);
  }

  /**
   * What tables are handed.
   *
   * @param seeds gives each match its 32 bytes of server seed, in hex
   */
  public record Parts(
      Catalog catalog,
      Journal journal,
      Archive archive,
      Executor executor,
      Time realTime,
      PlayTime time,
      Supplier<String> seeds,
      Capacity capacity,
      Warden warden) {}

  /** The two halves of a match's dice. */
  public record Reveal(String seed, List<String> clientSeeds) {
    /** As they are shown to anyone. */
    public static Reveal of(Match match) {
      return new Reveal(match.header().seed(), ShownSeeds.of(match));
    }
  }

  private final Settings settings;
  private final Parts parts;
  private final Directory directory = new Directory();
  private final Seating seating;
  private final Lingering lingering;
  private final Hall hall = new Floor();
  private final List<Watcher> watchers = new CopyOnWriteArrayList<>();
  private final Map<String, CompletableFuture<Table>> byKey = new HashMap<>();
  private final Opener opener;

  /** Reads the live matches back. They can be found at once, and go on at {@link #start}. */
  public Tables(Settings settings, Parts parts) {
    this.settings = settings;
    this.parts = parts;
    seating = new Seating(settings, parts.capacity());
    lingering = new Lingering(parts.realTime());
    Journal.Recovered recovered = parts.journal().recover();
    opener = new Opener(hall, directory, seating, recovered);
    recovered.logs().parallelStream()
        .map(Supplier::get)
        .filter(this::hasGame)
        .map(this::tableOf)
        .toList()
        .forEach(this::recover);
  }

  private boolean hasGame(List<Logged> log) {
    Header header = Match.headerOf(log);
    boolean known = parts.catalog().referee(header.plan().game()).isPresent();
    if (!known) {
      LOG.warn(
          "Match {} waits until its game, {}, is in the config again",
          Ids.match(header.id()),
          header.plan().game());
    }
    return known;
  }

  private Table tableOf(List<Logged> log) {
    Match match = Match.fold(parts.catalog(), log);
    return new Table(hall, parts.catalog().referee(match.plan().game()).orElseThrow(), match);
  }

  private void recover(Table table) {
    Match match = table.standing().match();
    Header header = match.header();
    seating.add(table);
    directory.file(table, null, match);
    if (header.plan().key() != null) {
      byKey.put(header.plan().key(), completedFuture(table));
    }
  }

  /** Adds a watcher of every table. Those added before {@link #start} miss nothing. */
  public void watchAll(Watcher watcher) {
    watchers.add(watcher);
  }

  public void start() {
    parts.time().afterOutage(length -> directory.all().forEach(Table::awaitPlayers));
    for (Referee referee : parts.catalog().referees()) {
      referee.onNewGeneration(() -> directory.all().forEach(Table::nudge));
    }
    directory.all().forEach(Table::recovered);
  }

  public Directory directory() {
    return directory;
  }

  /**
   * Opens a table. Its match starts at once, unless a seat is open.
   *
   * @param address of the client that asks for it
   */
  public CompletableFuture<Table> open(Plan plan, String address) {
    String key = plan.key();
    if (key == null) {
      return opener.open(List.of(plan), address).thenApply(tables -> tables.get(0));
    }
    synchronized (byKey) {
      CompletableFuture<Table> opening = byKey.get(key);
      if (opening != null && !opening.isCompletedExceptionally()) {
        return opening;
      }
      CompletableFuture<Table> fresh =
          opener.open(List.of(plan), address).thenApply(tables -> tables.get(0));
      byKey.put(key, fresh);
      fresh.whenComplete(
          (table, refusal) -> {
            if (refusal != null) {
              synchronized (byKey) {
                byKey.remove(key, fresh);
              }
            }
          });
      return fresh;
    }
  }

  /** Opens two matches in one commit, with the same dice and the two seats swapped. */
  public CompletableFuture<List<Table>> openMirrorPair(Plan plan, String address) {
    return opener.open(List.of(plan, plan.rotated()), address);
  }

  /** The table that this invite is for, while it is unused. */
  public Table invitedTo(String code) {
    String hash = Tokens.hash(code);
    Table table = directory.ofToken(hash).orElseThrow(Checks::noInvite);
    Checks.invited(table.standing().match(), hash);
    return table;
  }

  /** Seats a player by an invite, and gives the seat. A refusal leaves the invite unused. */
  public CompletableFuture<Integer> accept(Table table, String code, Player player) {
    String hash = Tokens.hash(code);
    int seat;
    try {
      seat = Checks.invited(table.standing().match(), hash);
      parts.warden().requireStart();
      seating.reserve(table, player);
    } catch (Refusal refusal) {
      return failedFuture(refusal);
    }
    return table
        .sit(hash, player)
        .whenComplete(
            (receipt, failure) -> {
              if (failure != null) {
                seating.release(table, player);
              }
            })
        .thenApply(receipt -> seat);
  }

  /** The tables that are not done at which this player sits, oldest first. */
  public List<Table> playing(String playerId) {
    Claim claim = Claim.ofPlayer(playerId);
    return seating.tablesOf(playerId).stream()
        .filter(table -> directory.table(table.id()).isPresent())
        .filter(table -> table.standing().match().plan().seatOf(claim).isPresent())
        .toList();
  }

  /** How many of a player's places are taken. A mirror pair takes one. */
  public int load(String playerId) {
    return seating.load(playerId);
  }

  /** The heap is fuller by so much than a start could bear, so the largest matches make room. */
  public void shed(long bytes) {
    evict(seating.heap().shed(bytes));
  }

  private static void evict(List<Table> tables) {
    for (Table table : tables) {
      LOG.warn(
          "A match is aborted, since live matches have outgrown the heap. Give Java more with -Xmx");
      table.halt("The server's memory had no more room for this match.");
    }
  }

  /** How many tables are not done. */
  public int liveCount() {
    return seating.size();
  }

  /** A match by its id, from memory or else from the archive. Check {@link Plan#admits} first. */
  public CompletableFuture<Optional<Standing>> find(long match) {
    Optional<Standing> shown =
        directory.ofMatch(match).map(Table::standing).filter(now -> now.match().id() == match);
    return shown.isPresent() ? completedFuture(shown) : fold(parts.archive().log(match));
  }

  /** A match by its table and its number there. */
  public CompletableFuture<Optional<Standing>> find(long table, int number) {
    Optional<Standing> shown =
        directory
            .table(table)
            .map(Table::standing)
            .filter(now -> now.match().header().number() == number);
    return shown.isPresent() ? completedFuture(shown) : fold(parts.archive().log(table, number));
  }

  private CompletableFuture<Optional<Standing>> fold(
      CompletableFuture<Optional<List<Logged>>> log) {
    return log.thenApply(
        found ->
            found
                .map(entries -> Match.fold(parts.catalog(), entries))
                .map(match -> new Standing(match, Clocks.stopped(match, parts.time()))));
  }

  /** A match's seeds, once it is over and so is its mirror. */
  public Optional<Reveal> reveal(Match match) {
    boolean withheld =
        !match.isOver()
            || hall.mirrorOf(match).filter(table -> !table.standing().match().isOver()).isPresent();
    return withheld ? Optional.empty() : Optional.of(Reveal.of(match));
  }

  private final class Floor implements Hall {
    @Override
    public Settings settings() {
      return settings;
    }

    @Override
    public Parts parts() {
      return parts;
    }

    @Override
    public List<Watcher> watchers() {
      return watchers;
    }

    @Override
    public Optional<Table> mirrorOf(Match match) {
      return Optional.ofNullable(match.header().mirror()).flatMap(directory::ofMatch);
    }

    @Override
    public long nextMatchId() {
      return opener.nextMatchId();
    }

    @Override
    public void index(Change change, Runnable show) {
      Standing before = change.before();
      if (before != null) {
        directory.file(change.table(), before.match(), change.match());
      }
      if (change.after().isDone()) {
        seating.finish(change.table(), show);
        lingering.add(change.table());
      } else {
        show.run();
      }
    }

    @Override
    public void resized(Table table, long bytes) {
      evict(seating.heap().resize(table, bytes));
    }

    @Override
    public void remove(Table table) {
      seating.release(table);
      directory.remove(table);
      synchronized (byKey) {
        byKey.remove(table.standing().match().plan().key());
      }
    }
  }
}
