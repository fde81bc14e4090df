package parlor.door.bot;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.IntSupplier;
import parlor.account.Account;
import parlor.account.Accounts;
import parlor.arena.Arena;
import parlor.base.BoundedPool;
import parlor.base.Time;
import parlor.door.net.Door;
import parlor.door.net.RateLimit;
import parlor.door.net.Reply;
import parlor.door.net.Routes;
import parlor.game.Catalog;
import parlor.lobby.Challenges;
import parlor.lobby.Matchmaking;
import parlor.play.PlayService;
import parlor.table.Archive;

/** The bot API: its routes and its streams, put together. */
public final class BotDoor implements Door {
  /**
   * How the door behaves.
   *
   * @param keepAlive between two empty lines of a stream
   * @param turnCap how long a turn may take under the Unlimited time control
   */
  public record Settings(Duration keepAlive, Duration turnCap) {}

  /**
   * What the door is handed.
   *
   * @param playWork makes the snapshots of game streams, which no stranger's request may hold up
   */
  public record Parts(
      Catalog catalog,
      PlayService play,
      Archive archive,
      Accounts accounts,
      Matchmaking matchmaking,
      Arena arena,
      RateLimit creations,
      BoundedPool slowWork,
      Executor playWork,
      Time time,
      BotListener listener) {}

  private final Accounts accounts;
  private final BotStreams streams;

  public BotDoor(Settings settings, Parts parts, Routes routes) {
    accounts = parts.accounts();
    streams = new BotStreams(parts.play(), parts.time(), settings.keepAlive(), parts.playWork());
    Challenges challenges = parts.matchmaking().challenges();
    parts.play().follow(streams);
    challenges.listen(streams);
    accounts.keepWhile(account -> streams.isListening(account.id()));
    accounts.onReissue(streams::endAll);
    Callers callers = new Callers(accounts, parts.play());
    Terms requested = new Terms(parts.catalog());
    TimeControls clocks = new TimeControls(settings.turnCap());
    Routes.Group group = routes.with(new BotErrors());
    new IdentityRoutes(parts, callers, challenges).addTo(group);
    new ChallengeRoutes(parts, callers, requested, clocks, challenges, streams).addTo(group);
    new SeekRoutes(parts, callers, requested, clocks, parts.matchmaking().seeks()).addTo(group);
    new PlayRoutes(parts, callers, streams).addTo(group);
    new GameRoutes(parts, callers, requested).addTo(group);
    new LadderRoutes(parts, callers, requested).addTo(group);
    new ProfileRoutes(parts, requested).addTo(group);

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
  @Override
  public int disconnect(String player) {
    return accounts.byOwnName(player).map(Account::id).map(streams::endAll).orElse(0);
  }

  @Override
  public Map<String, IntSupplier> sessions() {
    return Map.of("bot", streams::count);
  }

  @Override
  public CompletableFuture<?> stop() {
    streams.endAll();
    return completedFuture(true);
  }
}
