package parlor.duel;

import static parlor.base.AddressQuota.NO_ADDRESS;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import parlor.account.Accounts;
import parlor.base.Spelling;
import parlor.game.Game;
import parlor.games.program.Lines;
import parlor.house.HouseBots;
import parlor.table.Player;

/** One of a duel's two bots: a house bot, or a command. For the duel's thread. */
final class Side {
  private static final int NO_SUCH_COMMAND = 127;

  private final String letter;
  private final String typed;
  private final Game<?> game;
  private final Venue venue;
  private final Player player;
  private final Visits visits;
  private final @Nullable String token;
  private @Nullable BotProcess process;

  Side(String letter, String typed, Game<?> game, Venue venue) {
    this.letter = letter;
    this.typed = typed;
    this.game = game;
    this.venue = venue;
    if (HouseBots.isHouseName(typed)) {
      player = HouseBots.require(game, typed);
      token = null;
      visits = new Visits();
    } else {
      Accounts accounts = venue.core().accounts();
      Accounts.Issued issued =
          accounts
              .registerBot(
                  "duel", letter.toLowerCase(Locale.ROOT), List.of(game.info().id()), NO_ADDRESS)
              .join();
      player = issued.account().botPlayer();
      token = issued.token();
      visits = venue.activities().add(player.id());
      accounts.updateBot(player.id(), bot -> bot.withCapacity(Terms.MAX_CONCURRENCY)).join();
    }
  }

  String letter() {
    return letter;
  }

  String typed() {
    return typed;
  }

  Player player() {
    return player;
  }

  void start() {
    if (token != null) {
      process = new BotProcess(typed, venue.url(), token);
    }
  }

  boolean isReady() {
    return player.isHouse() || visits.isReady(venue.core().time().now());
  }

  /** How many games it takes at once: a bot may lower this, as on any server. */
  int capacity() {
    return venue.core().accounts().capacity(player.id());
  }

  int refusals() {
    return visits.refusals();
  }

  Optional<String> lastRefusal() {
    return Optional.ofNullable(visits.lastRefusal())
        .map(why -> letter + "'s last refused move: " + Lines.printable(why));
  }

  /** What has become of its command, if that has ended. */
  Optional<String> death() {
    OptionalInt code = process == null ? OptionalInt.empty() : process.exitCode();
    if (code.isEmpty()) {
      return Optional.empty();
    }
    String when = isReady() ? "ended during the duel" : "did not start: it ended";
    String hint =
        code.getAsInt() == NO_SUCH_COMMAND
            ? Spelling.nearest(
                    typed.contains("/") ? typed : "house/" + typed, HouseBots.names(game))
                .map(name -> " Did you mean " + Spelling.quote(name) + "?")
                .orElse("")
            : "";
    return Optional.of(when + " with exit code " + code.getAsInt() + "." + hint);
  }

  /** Stops the bot, and tells all that may explain what it did. */
  DuelFailure failure(String deed) throws InterruptedException {
    List<String> lines = new ArrayList<>();
    lines.add(letter + " (" + Lines.printable(typed) + ") " + deed);
    lastRefusal().ifPresent(lines::add);
    if (process != null) {
      lines.add(process.lastWords());
    }
    return new DuelFailure(String.join(System.lineSeparator(), lines));
  }

  void stop() {
    if (process != null) {
      process.stop();
    }
  }
}
