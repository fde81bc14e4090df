package parlor.door.bot;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import parlor.account.Account;
import parlor.account.Accounts;
import parlor.arena.Arena;
import parlor.base.BoundedPool;
import parlor.base.Time;
import parlor.door.net.RateLimit;
import parlor.door.net.Reply;
import parlor.door.net.Routes;
import parlor.game.Catalog;
import parlor.lobby.Challenges;
import parlor.lobby.Seeks;
import parlor.table.Archive;
import parlor.table.Tables;

/** The bot API: its routes and its streams, put together. */
public final class BotDoor {
  /**
   * How the door behaves.
   *
   * @param keepAlive between two empty lines of a stream
   * @param turnCap how long a turn may take under the Unlimited time control
   */
  public record Settings(Duration keepAlive, Duration turnCap) {}

  /** What the door is handed. */
  public record Parts(
      Catalog catalog,
      Tables tables,
      Archive archive,
      Accounts accounts,
      Arena arena,
      RateLimit creations,
      BoundedPool slowWork,
      Time time) {}

  private final Accounts accounts;
  private final BotStreams streams;
  private final Challenges challenges;
  private final Seeks seeks;

  public BotDoor(Settings settings, Parts parts, Routes routes) {
    accounts = parts.accounts();
    Tables tables = parts.tables();
    streams = new BotStreams(tables, parts.time(), settings.keepAlive());
    tables.watchAll(streams);
    parts.accounts().keepWhile(account -> streams.isListening(account.id()));
    accounts.onReissue(streams::endAll);

    Callers callers = new Callers(parts.accounts(), tables);
    Terms terms = new Terms(parts.catalog(), settings.turnCap());
    challenges = new Challenges(tables, parts.time(), streams);
    seeks = new Seeks(tables, parts.time(), () -> ThreadLocalRandom.current().nextBoolean());

    accounts.onRevoke(challenges::withdrawAllOf);
    accounts.onRevoke(seeks::withdrawAllOf);
    Routes.Group group = routes.with(new BotErrors());
    new IdentityRoutes(parts, callers, challenges).addTo(group);
    new ChallengeRoutes(parts, callers, terms, challenges, streams).addTo(group);
    new SeekRoutes(parts, callers, terms, seeks).addTo(group);
    new PlayRoutes(parts, callers, streams).addTo(group);
    new GameRoutes(parts, callers, terms).addTo(group);
    new LadderRoutes(parts, callers, terms).addTo(group);
    new ProfileRoutes(parts, terms).addTo(group);

    Routes.Handler noWebhooks =
        request -> {
          callers.bot(request);
          return Reply.json(503, "webhooks are not enabled on this server").now();
        };
    group
        .post("/bot/webhook", noWebhooks)
        .get("/bot/webhook", noWebhooks)
        .delete("/bot/webhook", noWebhooks)
        .get("/bot/webhook/stats", noWebhooks);
  }

  /** Ends the streams of the bot {@code team/name}, and says how many there were. */
  public int disconnect(String player) {
    return accounts.byOwnName(player).map(Account::id).map(streams::endAll).orElse(0);
  }

  public Map<String, Integer> madeBy(Predicate<String> address) {
    return Map.of("challenges", challenges.countFrom(address), "seeks", seeks.countFrom(address));
  }

  public void removeMadeBy(Predicate<String> address) {
    challenges.removeFrom(address);
    seeks.removeFrom(address);
  }

  public BotStreams streams() {
    return streams;
  }
}
