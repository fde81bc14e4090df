package parlor.contest;

import static parlor.base.AddressQuota.NO_ADDRESS;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import parlor.account.Accounts;
import parlor.account.BotAccounts;
import parlor.account.BotChange;
import parlor.base.Spelling;
import parlor.bots.house.HouseBots;
import parlor.game.Game;
import parlor.match.Player;
import parlor.process.LineReader;

/** One of a duel's two bots: a house bot, or a command. For the duel's thread. */
final class DuelBot {
  private static final int NO_SUCH_COMMAND = 127;

  private final String letter;
  private final String typed;
  private final Game<?> game;
  private final DuelServer server;
  private final Player player;
  private final BotActivity activity;
  private final @Nullable String token;
  private @Nullable BotProcess process;

  DuelBot(String letter, String typed, Game<?> game, DuelServer server) {
    this.letter = letter;
    this.typed = typed;
    this.game = game;
    this.server = server;
    if (HouseBots.isHouseName(typed)) {
      player = HouseBots.require(game, typed);
      token = null;
      activity = new BotActivity();
    } else {
      Accounts accounts = server.services().accounts();
      Accounts.Issued issued =
          accounts
              .bots()
              .register(
                  "duel",
                  letter.toLowerCase(Locale.ROOT),
                  new BotAccounts.SignUp(List.of(game.info().id()), NO_ADDRESS, null))
              .join();
      player = issued.account().botPlayer();
      token = issued.token();
      activity = server.activities().add(player.id());
      accounts
          .bots()
          .update(player.id(), new BotChange.Capacity(DuelOptions.MAX_CONCURRENCY))
          .join();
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
      process = new BotProcess(typed, server.url(), token);
    }
  }

  boolean isReady() {
    return player.isHouse() || activity.isReady(server.services().time().now());
  }

  /** How many games it takes at once: a bot may lower this, as on any server. */
  int capacity() {
    return server.services().accounts().capacity(player.id());
  }

  int refusals() {
    return activity.refusals();
  }

  Optional<String> lastRefusal() {
    return Optional.ofNullable(activity.lastRefusal())
        .map(why -> letter + "'s last refused move: " + LineReader.printable(why));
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
    lines.add(letter + " (" + LineReader.printable(typed) + ") " + deed);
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
