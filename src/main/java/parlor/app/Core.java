package parlor.app;

import java.util.concurrent.Executor;
import parlor.account.Accounts;
import parlor.arena.Arena;
import parlor.base.BoundedPool;
import parlor.base.Time;
import parlor.door.net.AdminToken;
import parlor.door.net.Network;
import parlor.door.net.RateLimit;
import parlor.game.Catalog;
import parlor.lobby.Matchmaking;
import parlor.play.PlayService;
import parlor.store.Store;
import parlor.table.PlayTime;
import parlor.table.Tables;

/**
 * What every door is built on.
 *
 * @param playTime for any wait that is charged to a player; {@code time} is for the rest
 * @param background one thread, for encoding the overview and for sweeps
 * @param slowWork for work that a client asks for and that is too slow for an I/O thread
 * @param playWork the same for work that a live match waits for
 * @param tables for the server's own start; all others go through {@code play}
 * @param creations counts identities, tables and challenges, by address
 */
public record Core(
    Time time,
    PlayTime playTime,
    Executor background,
    BoundedPool slowWork,
    Executor playWork,
    Catalog catalog,
    Store store,
    Tables tables,
    PlayService play,
    Accounts accounts,
    Matchmaking matchmaking,
    Arena arena,
    AdminToken admin,
    Network network,
    RateLimit creations,
    Admission admission) {}
