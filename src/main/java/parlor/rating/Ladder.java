package parlor.rating;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.BiFunction;
import java.util.function.ToIntFunction;
import java.util.random.RandomGenerator;
import parlor.account.Account;
import parlor.account.Accounts;
import parlor.account.Bot;
import parlor.base.Time;
import parlor.base.concurrent.Mailbox;
import parlor.game.Catalog;
import parlor.game.Game;
import parlor.game.GameInfo;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.match.TimeControl;
import parlor.play.PlayService;

/** Starts rated matches between the bots that have asked for them. For any thread. */
public final class Ladder {
  static final TimeControl CLOCK =
      TimeControl.fischer(Duration.ofSeconds(300), Duration.ofSeconds(3));

  /** Ratings are blurred by up to this much before neighbours are seated, so that tables vary. */
  private static final double BLUR = 100;

  /** In each interval, every bot with room is offered one match. */
  public record Settings(Duration interval) {}

  /**
   * What the ladder is handed.
   *
   * @param setOnLadder stores whether a rating's owner is on the ladder
   * @param placesTaken gives a player's matches, and the places that are kept for more
   * @param random is used on the executor's one thread alone
   */
  public record Parts(
      Catalog catalog,
      PlayService play,
      Accounts accounts,
      Ratings ratings,
      BiFunction<Rating.Key, Boolean, CompletableFuture<?>> setOnLadder,
      ToIntFunction<String> placesTaken,
      Executor executor,
      Time time,
      RandomGenerator random) {}

  private record Candidate(Account account, double place) {}

  private final Settings settings;
  private final Parts parts;

  public Ladder(Settings settings, Parts parts) {
    this.settings = settings;
    this.parts = parts;
  }

  public CompletableFuture<Rating> join(Account account, String game) {
    parts.catalog().require(game);
    requireNonNull(account.bot()).requirePlays(game);
    return enter(account, game, true);
  }

  public CompletableFuture<Rating> leave(Account account, String game) {
    parts.catalog().require(game);
    return enter(account, game, false);
  }

  /** Puts a bot on this game's ladder and takes it off all others. */
  public CompletableFuture<Void> moveTo(Account account, String game) {
    List<CompletableFuture<?>> changes = new ArrayList<>();
    for (Game<?> each : parts.catalog().games()) {
      String id = each.info().id();
      boolean on = id.equals(game);
      if (on != parts.ratings().of(id, account.id()).onLadder()) {
        changes.add(enter(account, id, on));
      }
    }
    return CompletableFuture.allOf(changes.toArray(CompletableFuture[]::new));
  }

  private CompletableFuture<Rating> enter(Account account, String game, boolean on) {
    Rating.Key key = new Rating.Key(game, account.id());
    return parts.setOnLadder().apply(key, on).thenApply(done -> parts.ratings().of(key));
  }

  public void start() {
    Mailbox mailbox = new Mailbox(parts.executor());
    parts.time().every(settings.interval(), () -> mailbox.execute(this::pairAll));
  }

  private void pairAll() {
    List<Game<?>> games = new ArrayList<>(parts.catalog().games());
    Set<String> paired = new HashSet<>();
    while (!games.isEmpty()) {
      // In a random order, so that a bot on several ladders plays on each in time.
      pair(games.remove(parts.random().nextInt(games.size())).info(), paired);
    }
  }

  private void pair(GameInfo info, Set<String> paired) {
    String game = info.id();
    RandomGenerator random = parts.random();
    List<Candidate> line = new ArrayList<>();
    parts
        .ratings()
        .in(game)
        .filter(rating -> rating.onLadder() && !paired.contains(rating.player()))
        .forEach(
            rating ->
                parts
                    .accounts()
                    .byId(rating.player())
                    .filter(account -> hasRoom(account, game))
                    .ifPresent(
                        account ->
                            line.add(
                                new Candidate(
                                    account,
                                    rating.glicko().rating() + random.nextDouble(-BLUR, BLUR)))));
    line.sort(Comparator.comparingDouble(Candidate::place));
    for (List<Account> table :
        LadderTables.of(
            line.stream().map(Candidate::account).toList(),
            info.minSeats(),
            bots -> parts.accounts().members().mayBeRated(players(bots)),
            random)) {
      table.forEach(bot -> paired.add(bot.id()));
      // If it is refused, they are offered a match again in the next interval.
      parts.play().open(Plan.of(game, players(table), CLOCK).asRated(), table.get(0).madeBy());
    }
  }

  private static List<Player> players(List<Account> bots) {
    return bots.stream().map(Account::botPlayer).toList();
  }

  private boolean hasRoom(Account account, String game) {
    Bot bot = requireNonNull(account.bot());
    return !account.isRevoked()
        && !parts.accounts().isUnhosted(account)
        && parts.accounts().members().mayPlay(account.id())
        && bot.games().contains(game)
        && parts.placesTaken().applyAsInt(account.id()) < bot.ladderAllowance();
  }
}
