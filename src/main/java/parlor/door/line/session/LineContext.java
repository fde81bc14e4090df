package parlor.door.line.session;

import java.util.concurrent.Executor;
import java.util.function.Consumer;
import parlor.account.Accounts;
import parlor.account.signin.SignInLinks;
import parlor.base.DocumentStore;
import parlor.base.HiddenNames;
import parlor.base.Time;
import parlor.game.Catalog;
import parlor.lobby.Matchmaking;
import parlor.lobby.Queues;
import parlor.match.record.Archive;
import parlor.play.PlayService;
import parlor.tournament.service.Competitions;

/**
 * What the line door is handed.
 *
 * @param playTime for the waits that are charged to a player
 * @param creations counts a login or a table against an address, or refuses
 * @param slowWork for what a client asks for and is too slow for an I/O thread. It may refuse
 * @param background for sweeps
 */
public record LineContext(
    Time time,
    Time playTime,
    Catalog catalog,
    PlayService play,
    Archive archive,
    Accounts accounts,
    SignInLinks links,
    Matchmaking matchmaking,
    Competitions competitions,
    Consumer<String> creations,
    Executor slowWork,
    Executor background,
    DocumentStore<Login> sessions,
    DocumentStore<Long> expiredTokens) {
  public Queues queues() {
    return matchmaking.queues();
  }

  public HiddenNames hiddenNames() {
    return accounts.hiddenNames();
  }
}
