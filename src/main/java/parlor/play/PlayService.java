package parlor.play;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import parlor.account.Accounts;
import parlor.account.Claim;
import parlor.base.AddressQuota;
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.base.Tokens;
import parlor.game.Catalog;
import parlor.table.Archive;
import parlor.table.Checks;
import parlor.table.Clocks;
import parlor.table.Directory;
import parlor.table.Ids;
import parlor.table.Logged;
import parlor.table.Match;
import parlor.table.Plan;
import parlor.table.PlayTime;
import parlor.table.Player;
import parlor.table.Receipt;
import parlor.table.Reveal;
import parlor.table.SeatId;
import parlor.table.Standing;
import parlor.table.Table;
import parlor.table.TableCommand;
import parlor.table.TableSignal;
import parlor.table.Tables;
import parlor.table.TimeControl;
import parlor.table.Watcher;

/**
 * The one way to a table, for every door and service: open, find my seat, command, read, follow. It
 * takes plain values and gives immutable ones. For any thread, and nothing waits.
 */
public final class PlayService {
  /**
   * What the service is handed.
   *
   * @param usualClock gives the clock that the config sets for a game
   */
  public record Parts(
      Catalog catalog,
      Tables tables,
      Archive archive,
      Accounts accounts,
      PlayTime time,
      Function<String, TimeControl> usualClock,
      MoveTimer moves) {}

  private final Parts parts;
  private final Tables tables;
  private final Directory directory;

  public PlayService(Parts parts) {
    this.parts = parts;
    tables = parts.tables();
    directory = tables.directory();
  }

  // Open

  /** One public, unrated match under the clock that the config gives its game. */
  public Plan usualPlan(String game, List<Player> seats) {
    return Plan.of(game, seats, parts.usualClock().apply(game));
  }

  /**
   * Opens a table, whose match starts at once unless a seat is open. Every listener has heard of it
   * by the time the future succeeds.
   *
   * @param address of the client that asks for it, or {@link AddressQuota#NO_ADDRESS}
   */
  public CompletableFuture<Standing> open(Plan plan, String address) {
    return tables.open(plan, address);
  }

  /** Opens two matches in one commit, with the same dice and the two seats swapped. */
  public CompletableFuture<List<Standing>> openMirrorPair(Plan plan, String address) {
    return tables.openMirrorPair(plan, address);
  }

  /** The seat that this invite is for. It is refused once the invite is used. */
  public Seat invitedTo(String code) {
    String hash = Tokens.hash(code);
    Standing standing = ofToken(hash).orElseThrow(Checks::noInvite);
    return new Seat(standing, Checks.invited(standing.match(), hash));
  }

  /** Seats a player by an invite. A refusal leaves the invite unused. */
  public CompletableFuture<SeatId> accept(String code, Player player) {
    SeatId seat = invitedTo(code).id();
    return send(new TableCommand.Sit(seat.table(), Tokens.hash(code), player))
        .thenApply(receipt -> seat);
  }

  // Find my seat

  /** Those that the caller holds in this match, in order. There is seldom more than one. */
  public List<Seat> seatsIn(Standing standing, Claim caller) {
    List<Player> players = standing.match().seats();
    List<Seat> held = new ArrayList<>(1);
    for (int seat = 0; seat < players.size(); seat++) {
      if (parts.accounts().holds(caller, players.get(seat))) {
        held.add(new Seat(standing, seat));
      }
    }
    return held;
  }

  /** The first of them. */
  public Optional<Seat> seatIn(Standing standing, Claim caller) {
    return seatsIn(standing, caller).stream().findFirst();
  }

  /** A player's first seat at each table that is not done, oldest first. */
  public List<Seat> seatsOf(String playerId) {
    Claim player = Claim.ofPlayer(playerId);
    return tablesOf(player).stream()
        .flatMap(standing -> seatIn(standing, player).stream())
        .toList();
  }

  /** A player's tables that are not done, oldest first; or else the one that a token opens. */
  public List<Standing> tablesOf(Claim caller) {
    if (caller.playerId() != null) {
      return tables.playing(caller.playerId()).stream().map(Table::standing).toList();
    }
    return Optional.ofNullable(caller.tokenHash())
        .flatMap(this::ofToken)
        .filter(standing -> admits(standing.match().plan(), caller))
        .stream()
        .toList();
  }

  /** Whether the caller may know that a table with this plan exists. */
  public boolean admits(Plan plan, Claim caller) {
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
      Runnable played = parts.moves().moveArrived(table.standing().match().plan().game());
      CompletableFuture<Receipt> receipt = table.send(command);
      receipt.thenRun(played);
      return receipt;
    }
    if (command instanceof TableCommand.Sit sit) {
      return tables.sit(table, sit);
    }
    if (command instanceof TableCommand.Seed seed
        && table.standing().match().header().isSecondMirror()) {
      // The first of a mirror pair takes the client seeds of both, and its seats are swapped.
      Table first = tables.mirrorOf(table.standing().match()).orElse(null);
      if (first != null) {
        return first.send(
            new TableCommand.Seed(
                SeatId.of(first.standing().match(), 1 - seed.from().seat()), seed.seed()));
      }
    }
    return table.send(command);
  }

  private static Refusal noTable(TableCommand command) {
    if (command instanceof TableCommand.OfSeat own) {
      return Checks.over(own.from().match());
    }
    return command instanceof TableCommand.Sit
        ? Checks.noInvite()
        : new Refusal(Code.MATCH_OVER, "Table " + Ids.table(command.table()) + " has closed.");
  }

  /** False if there is no such table. */
  public boolean signal(TableSignal signal) {
    Optional<Table> table = directory.table(signal.table());
    table.ifPresent(found -> found.signal(signal));
    return table.isPresent();
  }

  /** Tells each table at which the caller sits that its player is back. */
  public void seen(Claim caller) {
    tablesOf(caller).forEach(standing -> seenAt(standing, caller));
  }

  /** The same for one match. */
  public void seenAt(Standing standing, Claim caller) {
    seatIn(standing, caller).ifPresent(seat -> signal(new TableSignal.Seen(seat.id())));
  }

  // Read

  /** A table that is in memory. It may be private: see {@link #admits}. */
  public Optional<Standing> table(long id) {
    return directory.table(id).map(Table::standing);
  }

  /** The same by the match that it shows. */
  public Optional<Standing> ofMatch(long match) {
    return directory.ofMatch(match).map(Table::standing).filter(now -> now.match().id() == match);
  }

  /**
   * The same by the hash of a seat token, an invite or the watch token, whether or not that works.
   */
  public Optional<Standing> ofToken(String tokenHash) {
    return directory.ofToken(tokenHash).map(Table::standing);
  }

  /** Every table in memory, private ones too, newest first. */
  public Stream<Standing> tables() {
    return directory.all().map(Table::standing);
  }

  /** The public tables with a lower id, newest first. */
  public Stream<Standing> publicBefore(long id) {
    return directory.publicBefore(id).map(Table::standing);
  }

  public int publicCount() {
    return directory.publicCount();
  }

  /** How many tables are not done. */
  public int liveCount() {
    return tables.liveCount();
  }

  /** A match that the caller may see, from memory or else from the archive. */
  public CompletableFuture<Optional<Standing>> find(long match, Claim caller) {
    return find(ofMatch(match), () -> parts.archive().log(match), caller);
  }

  /** The same by its table and its number there. */
  public CompletableFuture<Optional<Standing>> find(long table, int number, Claim caller) {
    return find(
        table(table).filter(now -> now.match().header().number() == number),
        () -> parts.archive().log(table, number),
        caller);
  }

  private CompletableFuture<Optional<Standing>> find(
      Optional<Standing> shown,
      Supplier<CompletableFuture<Optional<List<Logged>>>> archived,
      Claim caller) {
    return (shown.isPresent()
            ? completedFuture(shown)
            : archived.get().thenApply(log -> log.map(this::fold)))
        .thenApply(found -> found.filter(standing -> admits(standing.match().plan(), caller)));
  }

  private Standing fold(List<Logged> log) {
    Match match = Match.fold(parts.catalog(), log);
    return new Standing(match, Clocks.stopped(match, parts.time()));
  }

  /** A match's seeds, once it is over and so is its mirror. It is for no I/O thread. */
  public Optional<Reveal> reveal(Match match) {
    boolean withheld =
        !match.isOver()
            || tables
                .mirrorOf(match)
                .filter(table -> !table.standing().match().isOver())
                .isPresent();
    return withheld ? Optional.empty() : Optional.of(Reveal.of(match));
  }

  // Follow

  /** Adds a listener to every table. Those added before the tables start miss nothing. */
  public void follow(Watcher listener) {
    tables.listen(listener);
  }
}
