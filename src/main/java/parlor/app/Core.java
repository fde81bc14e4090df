package parlor.app;

import java.util.concurrent.Executor;
import java.util.function.Function;
import parlor.account.Accounts;
import parlor.arena.Arena;
import parlor.base.BoundedPool;
import parlor.base.Time;
import parlor.door.net.AdminToken;
import parlor.door.net.Network;
import parlor.door.net.RateLimit;
import parlor.game.Catalog;
import parlor.store.Store;
import parlor.table.PlayTime;
import parlor.table.Tables;
import parlor.table.TimeControl;

/**
 * What every door is built on.
 *
 * @param playTime for any wait that is charged to a player; {@code time} is for the rest
 * @param executor one thread, for encoding the overview and for sweeps
 * @param slowWork for work that a client asks for and that is too slow for an I/O thread
 * @param turnLimit the clock that the config gives a game's lobby matches
 * @param creations counts identities, tables and challenges, by address
 */
public record Core(
    Time time,
    PlayTime playTime,
    Executor executor,
    BoundedPool slowWork,
    Catalog catalog,
    Function<String, TimeControl> turnLimit,
    Store store,
    Tables tables,
    Accounts accounts,
    Arena arena,
    AdminToken admin,
    Network network,
    RateLimit creations,
    Admission admission) {}
