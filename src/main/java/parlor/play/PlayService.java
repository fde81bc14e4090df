package parlor.play;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import parlor.account.Accounts;
import parlor.account.Credentials;
import parlor.base.AddressQuota;
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.base.Tokens;
import parlor.game.Catalog;
import parlor.match.EncodedEntry;
import parlor.match.Ids;
import parlor.match.Match;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.match.TimeControl;
import parlor.match.record.Archive;
import parlor.match.record.Reveal;
import parlor.table.CommandChecks;
import parlor.table.Table;
import parlor.table.clock.Clocks;
import parlor.table.clock.PlayTime;
import parlor.table.message.Receipt;
import parlor.table.message.SeatId;
import parlor.table.message.TableCommand;
import parlor.table.message.TableListener;
import parlor.table.message.TableSignal;
import parlor.table.message.TableSnapshot;
import parlor.table.registry.TableDirectory;
import parlor.table.registry.TableRegistry;

/**
 * The one way to a table, for every door and service: open, find my seat, command, read, follow. It
 * takes plain values and gives immutable ones. For any thread, and nothing waits.
 */
public final class PlayService {
  /**
   * What the service is handed.
   *
   * @param usualClock gives the clock that the config sets for a game
   * @param slowWork folds the matches that come from the archive. It may refuse
   */
  public record Parts(
      Catalog catalog,
      TableRegistry tables,
      Archive archive,
      Accounts accounts,
      PlayTime time,
      Function<String, TimeControl> usualClock,
      MoveTimer moves,
      Executor slowWork) {}

  private final Parts parts;
  private final TableRegistry tables;
  private final TableDirectory directory;
  private final List<Consumer<Seat>> onSeen = new CopyOnWriteArrayList<>();

  public PlayService(Parts parts) {
    this.parts = parts;
    tables = parts.tables();
    directory = tables.directory();
  }

  // Open

  /** One public, unrated match under the clock that the config gives its game. */
  public Plan usualPlan(String game, List<Player> seats) {
    return Plan.of(game, seats, usualClock(game));
  }

  public TimeControl usualClock(String game) {
    return parts.usualClock().apply(game);
  }

  /**
   * Opens a table, whose match starts at once unless a seat is open. Every listener has heard of it
   * by the time the future succeeds.
   *
   * @param address of the client that asks for it, or {@link AddressQuota#NO_ADDRESS}
   */
  public CompletableFuture<TableSnapshot> open(Plan plan, String address) {
    return tables.open(plan, address);
  }

  /** What {@link #open} has given for a plan with this key, while that table is in memory. */
  public Optional<CompletableFuture<TableSnapshot>> openedWith(String key) {
    return tables.ofKey(key);
  }

  /** Opens two matches in one commit, with the same dice and the two seats swapped. */
  public CompletableFuture<List<TableSnapshot>> openMirrorPair(Plan plan, String address) {
    return tables.openMirrorPair(plan, address);
  }

  /** The seat that this invite is for. It is refused once the invite is used. */
  public Seat invitedTo(String code) {
    String hash = Tokens.hash(code);
    TableSnapshot snapshot = ofToken(hash).orElseThrow(CommandChecks::noInvite);
    return new Seat(snapshot, CommandChecks.invited(snapshot.match(), hash));
  }

  /** Seats a player by an invite. A refusal leaves the invite unused. */
  public CompletableFuture<SeatId> accept(String code, Player player) {
    SeatId seat = invitedTo(code).id();
    return send(new TableCommand.Sit(seat.table(), Tokens.hash(code), player))
        .thenApply(receipt -> seat);
  }

  // Find my seat

  /** Those that the caller holds in this match, in order. There is seldom more than one. */
  public List<Seat> seatsIn(TableSnapshot snapshot, Credentials caller) {
    List<Player> players = snapshot.match().seats();
    List<Seat> held = new ArrayList<>(1);
    for (int seat = 0; seat < players.size(); seat++) {
      if (parts.accounts().holds(caller, players.get(seat))) {
        held.add(new Seat(snapshot, seat));
      }
    }
    return held;
  }

  /** The first of them. */
  public Optional<Seat> seatIn(TableSnapshot snapshot, Credentials caller) {
    return seatsIn(snapshot, caller).stream().findFirst();
  }

  /** A player's first seat at each table that is not done, oldest first. */
  public List<Seat> seatsOf(String playerId) {
    Credentials player = Credentials.ofPlayer(playerId);
    return tablesOf(player).stream()
        .flatMap(snapshot -> seatIn(snapshot, player).stream())
        .toList();
  }

  /** The same for whoever has a token, which may be a guest's. */
  public List<Seat> seatsOf(Credentials caller) {
    return Stream.concat(
            tablesOf(Credentials.ofPlayer(caller.personId())).stream(),
            caller.playerId() == null ? tablesOf(caller).stream() : Stream.empty())
        .filter(snapshot -> !snapshot.isDone())
        .collect(
            Collectors.toMap(
                TableSnapshot::table, Function.identity(), (one, later) -> later, TreeMap::new))
        .values()
        .stream()
        .flatMap(snapshot -> seatIn(snapshot, caller).stream())
        .toList();
  }

  /** A player's tables that are not done, oldest first; or else the one that a token opens. */
  public List<TableSnapshot> tablesOf(Credentials caller) {
    if (caller.playerId() != null) {
      return tables.playing(caller.playerId()).stream().map(Table::snapshot).toList();
    }
    return Optional.ofNullable(caller.tokenHash())
        .flatMap(this::ofToken)
        .filter(snapshot -> admits(snapshot.match().plan(), caller))
        .stream()
        .toList();
  }

  /**
   * Whoever was given the caller's seat token at a table in memory, whether or not it still works.
   */
  public Optional<Player> seatedWith(Credentials caller) {
    return Optional.ofNullable(caller.tokenHash())
        .flatMap(this::ofToken)
        .flatMap(snapshot -> snapshot.match().plan().seatedWith(caller.tokenHash()));
  }

  /** Whether the caller may know that a table with this plan exists. */
  public boolean admits(Plan plan, Credentials caller) {
    return !plan.isPrivate()
        || plan.seats().stream().anyMatch(seat -> parts.accounts().holds(caller, seat))
        || plan.watchToken()
            .map(Tokens::hash)
            .filter(hash -> hash.equals(caller.tokenHash()))
            .isPresent();
  }

  /** How many of a player's places are taken. A mirror pair takes one. */
  public int load(String playerId) {
    return tables.load(playerId);
  }

  // Command

  public CompletableFuture<Receipt> send(TableCommand command) {
    Table table = directory.table(command.table()).orElse(null);
    if (table == null) {
      return failedFuture(noTable(command));
    }
    if (command instanceof TableCommand.Act) {
      Runnable played = parts.moves().moveArrived(table.snapshot().match().plan().game());
      CompletableFuture<Receipt> receipt = table.send(command);
      receipt.thenRun(played);
      return receipt;
    }
    if (command instanceof TableCommand.Sit sit) {
      return tables.sit(table, sit);
    }
    if (command instanceof TableCommand.Seed seed
        && table.snapshot().match().header().isSecondMirror()) {
      // The first of a mirror pair takes the client seeds of both, and its seats are swapped.
      Table first = tables.mirrorOf(table.snapshot().match()).orElse(null);
      if (first != null) {
        return first.send(
            new TableCommand.Seed(
                SeatId.of(first.snapshot().match(), 1 - seed.from().seat()), seed.seed()));
      }
    }
    return table.send(command);
  }

  /** The same for a command that ends something, to which an end that came first is as good. */
  public CompletableFuture<?> sendUnlessOver(TableCommand command) {
    return send(command)
        .exceptionallyCompose(
            failure ->
                Refusal.of(failure).code() == Code.MATCH_OVER
                    ? completedFuture(null)
                    : failedFuture(failure));
  }

  private static Refusal noTable(TableCommand command) {
    if (command instanceof TableCommand.OfSeat own) {
      return CommandChecks.over(own.from().match());
    }
    return command instanceof TableCommand.Sit
        ? CommandChecks.noInvite()
        : new Refusal(Code.MATCH_OVER, "Table " + Ids.table(command.table()) + " has closed.");
  }

  /** False if there is no such table. */
  public boolean signal(TableSignal signal) {
    Optional<Table> table = directory.table(signal.table());
    table.ifPresent(found -> found.signal(signal));
    return table.isPresent();
  }

  /** Tells each table at which the caller sits that its player is back. */
  public void seen(Credentials caller) {
    tablesOf(caller).forEach(snapshot -> seenAt(snapshot, caller));
  }

  /** The same for one match. */
  public void seenAt(TableSnapshot snapshot, Credentials caller) {
    seatIn(snapshot, caller)
        .ifPresent(
            seat -> {
              signal(new TableSignal.Seen(seat.id()));
              onSeen.forEach(listener -> listener.accept(seat));
            });
  }

  // Read

  /** A table that is in memory. It may be private: see {@link #admits}. */
  public Optional<TableSnapshot> table(long id) {
    return directory.table(id).map(Table::snapshot);
  }

  /** The same by the match that it shows. */
  public Optional<TableSnapshot> ofMatch(long match) {
    return directory.ofMatch(match).map(Table::snapshot).filter(now -> now.match().id() == match);
  }

  /**
   * The same by the hash of a seat token, an invite or the watch token, whether or not that works.
   */
  public Optional<TableSnapshot> ofToken(String tokenHash) {
    return directory.ofToken(tokenHash).map(Table::snapshot);
  }

  /** Every table in memory, private ones too, newest first. */
  public Stream<TableSnapshot> tables() {
    return directory.all().map(Table::snapshot);
  }

  /** The public tables with a lower id, newest first. */
  public Stream<TableSnapshot> publicBefore(long id) {
    return directory.publicBefore(id).map(Table::snapshot);
  }

  public int publicCount() {
    return directory.publicCount();
  }

  /** How many tables are not done. */
  public int liveCount() {
    return tables.liveCount();
  }

  /** A match that the caller may see, from memory or else from the archive. */
  public CompletableFuture<Optional<TableSnapshot>> find(long match, Credentials caller) {
    return find(ofMatch(match), () -> parts.archive().log(match), plan -> admits(plan, caller));
  }

  /** A match, even a private one, in which such a player sits. */
  public CompletableFuture<Optional<TableSnapshot>> findWith(long match, Predicate<Player> player) {
    return find(
        ofMatch(match),
        () -> parts.archive().log(match),
        plan -> plan.seats().stream().anyMatch(player));
  }

  /** A match that the caller may see, by its table and its number there. */
  public CompletableFuture<Optional<TableSnapshot>> find(
      long table, int number, Credentials caller) {
    return find(
        table(table).filter(now -> now.match().header().number() == number),
        () -> parts.archive().log(table, number),
        plan -> admits(plan, caller));
  }

  private CompletableFuture<Optional<TableSnapshot>> find(
      Optional<TableSnapshot> shown,
      Supplier<CompletableFuture<Optional<List<EncodedEntry>>>> archived,
      Predicate<Plan> admitted) {
    return (shown.isPresent()
            ? completedFuture(shown)
            : archived.get().thenApplyAsync(log -> log.map(this::fold), parts.slowWork()))
        .thenApply(found -> found.filter(snapshot -> admitted.test(snapshot.match().plan())));
  }

  private TableSnapshot fold(List<EncodedEntry> log) {
    Match match = Match.fold(parts.catalog(), parts.accounts().hiddenNames(), log);
    return new TableSnapshot(match, Clocks.stopped(match, parts.time()));
  }

  /** A match's seeds, once it is over and so is its mirror. It is for no I/O thread. */
  public Optional<Reveal> reveal(Match match) {
    boolean withheld =
        !match.isOver()
            || tables
                .mirrorOf(match)
                .filter(table -> !table.snapshot().match().isOver())
                .isPresent();
    return withheld ? Optional.empty() : Optional.of(Reveal.of(match));
  }

  // Follow

  /** Adds a listener to every table. Those added before the tables start miss nothing. */
  public void follow(TableListener listener) {
    tables.listen(listener);
  }

  /** The listener hears of each seat that is {@link #seen}, on the caller's thread. */
  public void onSeen(Consumer<Seat> listener) {
    onSeen.add(listener);
  }
}
