package parlor.lobby;

import java.util.Optional;
import java.util.function.Predicate;
import parlor.account.Account;
import parlor.account.Accounts;
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.base.Spelling;
import parlor.bots.house.HouseBots;
import parlor.game.Game;
import parlor.match.Player;

/** Finds the bot that someone has asked to play against. For any thread. */
public record Opponents(Accounts accounts) {
  /** For a challenge: a house bot, or any bot that has a token. */
  public Player challenged(Game<?> game, String name) {
    return find(game, name, account -> !account.isRevoked())
        .orElseGet(
            () -> {
              if (HouseBots.isHouseName(name)) {
                return HouseBots.require(game, name);
              }
              throw new Refusal(Code.NOT_FOUND, "There is no bot " + Spelling.quote(name) + ".");
            });
  }

  /** For a match that starts at once: a house bot, or another's bot that is open to humans. */
  public Player openTo(String callerId, Game<?> game, String name) {
    return find(
            game,
            name,
            account ->
                account.bot() != null
                    && account.bot().openToHumans()
                    && !account.id().equals(callerId))
        .orElseThrow(
            () ->
                new Refusal(
                    Code.NOT_FOUND,
                    "No bot "
                        + Spelling.quote(name)
                        + " is open to you. "
                        + Spelling.hint(name, HouseBots.names(game))));
  }

  private Optional<Player> find(Game<?> game, String name, Predicate<Account> available) {
    return HouseBots.names(game).contains(name)
        ? Optional.of(HouseBots.require(game, name))
        : accounts
            .byName(name)
            .filter(available)
            .map(account -> account.playerOf(game.info().id()));
  }
}
