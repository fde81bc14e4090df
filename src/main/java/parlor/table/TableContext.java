package parlor.table;

import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import parlor.base.HiddenNames;
import parlor.base.Time;
import parlor.table.clock.PlayTime;

/**
 * What every table is handed.
 *
 * @param seedWait how long the first draw waits for bots' client seeds
 * @param abandonAfter how long a match with no clock waits for a move
 * @param executor runs the mailboxes, and never waits
 * @param playWork for a step that reads the whole log. A table has one at a time
 * @param seeds gives each match its 32 bytes of server seed, in hex
 */
public record TableContext(
    Duration seedWait,
    Duration abandonAfter,
    Journal journal,
    Executor executor,
    Executor playWork,
    Time realTime,
    PlayTime time,
    Supplier<String> seeds,
    StartPolicy startPolicy,
    HiddenNames hiddenNames) {}
