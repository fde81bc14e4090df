package parlor.app;

import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import parlor.account.Accounts;
import parlor.account.OperatorTokens;
import parlor.account.roster.RosterImport;
import parlor.account.signin.SignInServices;
import parlor.base.RateLimit;
import parlor.base.Time;
import parlor.base.concurrent.BoundedPool;
import parlor.bots.hosted.Hosting;
import parlor.bots.webhook.Webhooks;
import parlor.game.Catalog;
import parlor.lobby.Matchmaking;
import parlor.net.Network;
import parlor.play.PlayService;
import parlor.store.Store;
import parlor.table.clock.PlayTime;
import parlor.table.registry.TableRegistry;
import parlor.tournament.service.AccountDeletion;
import parlor.tournament.service.Competitions;

/**
 * What every door is built on.
 *
 * @param playTime for any wait that is charged to a player; {@code time} is for the rest
 * @param background one thread, for encoding the overview and for sweeps
 * @param slowWork for work that a client asks for and that is too slow for an I/O thread
 * @param playWork the same for work that a live match waits for
 * @param tables for the server's own start; all others go through {@code play}
 * @param hosting refuses, with the cause, on a server that runs no bots
 * @param creations counts identities, tables and challenges, by address
 */
public record Services(
    Time time,
    PlayTime playTime,
    Executor background,
    BoundedPool slowWork,
    Executor playWork,
    Catalog catalog,
    Store store,
    TableRegistry tables,
    PlayService play,
    Accounts accounts,
    SignInServices signIn,
    RosterImport roster,
    AccountDeletion deletion,
    Matchmaking matchmaking,
    Competitions competitions,
    Supplier<Hosting> hosting,
    Optional<Webhooks> webhooks,
    OperatorTokens admin,
    Network network,
    RateLimit creations,
    AdmissionControl admission) {}
