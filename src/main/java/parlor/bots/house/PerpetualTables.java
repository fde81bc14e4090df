package parlor.bots.house;

import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import parlor.base.AddressQuota;
import parlor.base.Refusal;
import parlor.game.Catalog;
import parlor.game.Game;
import parlor.game.GameInfo;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.match.TimeControl;
import parlor.play.PlayService;
import parlor.table.message.TableCommand;

/** The tables at which house bots play for ever, so that there is always something to watch. */
public final class PerpetualTables {
  private static final Logger LOG = LoggerFactory.getLogger(PerpetualTables.class);

  private PerpetualTables() {}

  /** Opens a table for each mention of a game, unless it was recovered, and ends any other. */
  public static CompletableFuture<Void> arrange(
      List<String> games, Catalog catalog, PlayService play) {
    Map<String, Plan> plans = new LinkedHashMap<>();
    Map<String, Integer> mentions = new HashMap<>();
    for (String id : games) {
      Game<?> game = catalog.require(id);
      GameInfo info = game.info();
      String key = "perpetual:" + info.id() + ":" + mentions.merge(info.id(), 1, Integer::sum);
      List<Player> seats =
          Collections.nCopies(
              info.minSeats(), HouseBots.require(catalog, game, HouseBots.usual(catalog, game)));
      plans.put(
          key,
          Plan.of(info.id(), seats, TimeControl.NONE).as(Plan.Kind.PERPETUAL, key, info.title()));
    }
    Stream<CompletableFuture<?>> ending =
        play.tables()
            .filter(snapshot -> isUnwanted(snapshot.match().plan(), plans.keySet()))
            .map(snapshot -> play.send(new TableCommand.Abort(snapshot.table())));
    Stream<CompletableFuture<?>> opening =
        plans.values().stream().map(plan -> play.open(plan, AddressQuota.NO_ADDRESS));
    return CompletableFuture.allOf(Stream.concat(ending, opening).toArray(CompletableFuture[]::new))
        .exceptionally(
            failure -> {
              LOG.warn("The perpetual tables are not set: {}", Refusal.of(failure).getMessage());
              return null;
            });
  }

  private static boolean isUnwanted(Plan plan, Set<String> wanted) {
    return plan.kind() == Plan.Kind.PERPETUAL && !wanted.contains(plan.key());
  }
}
