package parlor.bots.run;

import java.util.concurrent.CompletableFuture;
import parlor.match.Player;
import parlor.process.core.Launch;

/** Knows how to start the bots that Parlor runs. For any thread. */
public interface BotPrograms {
  /** It may have to be built first, which no clock is charged for. */
  CompletableFuture<Launch> of(String game, Player bot);
}
