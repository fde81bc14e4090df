package parlor.app.config;

import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import parlor.account.Members;
import parlor.app.log.LogOutput;
import parlor.base.Heap;
import parlor.base.Limit;
import parlor.base.RateLimit;
import parlor.base.Spelling;
import parlor.base.StartFailure;
import parlor.base.Subnet;
import parlor.bots.hosted.Hosting;
import parlor.bots.house.AddedBot;
import parlor.bots.house.HousePlayer;
import parlor.bots.webhook.http.WebhookCalls;
import parlor.door.bot.BotDoor;
import parlor.door.line.LineDoor;
import parlor.door.oidc.OidcDoor;
import parlor.door.stream.StreamDoor;
import parlor.game.Referee;
import parlor.games.catalog.Games;
import parlor.games.chess.Chess;
import parlor.match.TimeControl;
import parlor.net.Network;
import parlor.net.http.Site;
import parlor.net.limits.ConnectionLimits;
import parlor.rating.Ladder;
import parlor.store.Store;
import parlor.table.registry.TableRegistry;

/** Every setting, read from its key with its default and handed to the room that it is for. */
public record Settings(
    Path data,
    Network.Settings network,
    Store.Settings store,
    TableRegistry.Settings tables,
    Duration seedWait,
    Duration abandonAfter,
    HousePlayer.Settings house,
    List<String> perpetual,
    Map<String, Games.Settings> games,
    Map<String, Map<String, AddedBot>> addedBots,
    Map<String, Path> boards,
    Duration countdown,
    Ladder.Settings ladder,
    StreamDoor.Settings stream,
    BotDoor.Settings bots,
    Hosting.Settings hosting,
    Optional<WebhookCalls.Settings> webhooks,
    LineDoor.Settings line,
    RateLimit.Rate creations,
    Members.Settings members,
    Optional<OidcDoor.Settings> oidc,
    Optional<String> adminToken,
    LogOutput.Style logFormat) {
  private static final int MAX_RING = 1 << 20;
  private static final int MAX_PORT = 65_535;
  static final Pattern ID = Pattern.compile("[a-z0-9][a-z0-9-]{0,31}");

  private enum Isolation {
    IN_PROCESS,
    PROCESS
  }

  public static Settings read(Config config) {
    List<String> builtIn = Games.builtInIds();
    Map<String, Map<String, AddedBot>> addedBots = new TreeMap<>();
    Map<String, Games.Settings> games = games(config, builtIn, addedBots);
    Installation installation = Installation.read(config);
    // A variable that a template has left empty must not start an empty store.
    if (installation.storeUrl().isEmpty() && config.secret("store.password").isPresent()) {
      throw new StartFailure(
          "store.password is set, but store.url is not. Set both for PostgreSQL, or neither for SQLite.");
    }
    return new Settings(
        installation.data(),
        network(config),
        new Store.Settings(
            installation.storeUrl(),
            config.choice("store.sync", Store.Sync.POWER_LOSS),
            config.optionalDuration("store.keep"),
            config.bytes("store.min-free", "100MiB")),
        new TableRegistry.Settings(
            ResourceLimits.liveMatches(config),
            ResourceLimits.perAddress(
                config,
                "limits.live-matches-per-address",
                1_000,
                ResourceLimits.liveMatches(config))),
        config.durationOrZero("bots.seed-wait", "5s"),
        config.duration("tables.abandon-after", "24h"),
        new HousePlayer.Settings(
            config.durationOrZero("house.pace", "600ms"),
            config.duration("house.think-time", "1s"),
            config.number("house.playouts", 5_000, 1, 1_000_000)),
        config.list(
            "tables.perpetual",
            builtIn.stream().filter(id -> !id.equals(Chess.ID)).toList().toString(),
            "a list from " + games.keySet(),
            game -> {
              Config.require(games.containsKey(game));
              return game;
            }),
        games,
        addedBots,
        boards(config, games.keySet()),
        config.durationOrZero("line.countdown", "10s"),
        new Ladder.Settings(config.duration("ladder.interval", "1m")),
        stream(config),
        new BotDoor.Settings(
            config.duration("bots.keep-alive", "25s"), config.duration("bots.turn-cap", "120s")),
        HostingKeys.read(config),
        webhooks(config),
        new LineDoor.Settings(config.duration("line.reconnect-timeout", "60s")),
        creations(config),
        new Members.Settings(config.flag("members.only"), config.flag("members.watch")),
        OidcKeys.read(config),
        installation.adminToken(),
        config.choice("log.format", LogOutput.Style.TEXT));
  }

  /** The clock of a game's matches, where whoever opens one sets none. */
  public TimeControl usualClock(String game) {
    return games
        .getOrDefault(game, Games.Settings.DEFAULT)
        .turnLimit()
        .map(TimeControl::perMove)
        .orElse(TimeControl.NONE);
  }

  private static Optional<WebhookCalls.Settings> webhooks(Config config) {
    Duration timeout = config.duration("webhooks.timeout", "120s");
    List<Subnet> allowed = ranges(config, "webhooks.allow");
    // Each call takes a file too.
    int maxCalls =
        Math.max(2, Math.min(Heap.fit(4_096, 256), ResourceLimits.connections(config) / 4));
    return config.flag("webhooks.enabled")
        ? Optional.of(new WebhookCalls.Settings(timeout, allowed, maxCalls))
        : Optional.empty();
  }

  private static List<Subnet> ranges(Config config, String key) {
    return config.list(
        key, "[]", "a list of addresses or ranges, such as 10.0.0.0/8", Subnet::parse);
  }

  private static RateLimit.Rate creations(Config config) {
    int perMinute = config.number("limits.creations-per-minute", 6_000, 1, Integer.MAX_VALUE);
    return new RateLimit.Rate(
        Limit.CREATIONS,
        perMinute,
        perMinute,
        "Your address creates too much: limits.creations-per-minute is " + perMinute + ".");
  }

  private static StreamDoor.Settings stream(Config config) {
    return new StreamDoor.Settings(
        config.number("stream.ring", 256, 1, MAX_RING),
        config.duration("stream.resume-grace", "30s"),
        config.duration("stream.keep-alive", "15s"),
        config.duration("stream.widget-interval", "250ms"),
        ResourceLimits.connections(config));
  }

  /** It fills in {@code addedBots}, whose names the games need. */
  private static Map<String, Games.Settings> games(
      Config config, List<String> builtIn, Map<String, Map<String, AddedBot>> addedBots) {
    Set<String> ids = new LinkedHashSet<>(builtIn);
    ids.addAll(config.idsWith("games", "command"));
    Map<String, Games.Settings> games = new LinkedHashMap<>();
    for (String id : ids) {
      if (!ID.matcher(id).matches()) {
        throw new StartFailure(
            "A game's id is up to 32 of a-z, 0-9 and -, not " + Spelling.quote(id) + ".");
      }
      String prefix = "games." + id + ".";
      Map<String, AddedBot> bots = AddedBotKeys.read(config, id);
      addedBots.put(id, bots);
      games.put(
          id,
          new Games.Settings(
              config.optionalDuration(prefix + "turn-limit"),
              config.choice(prefix + "isolation", Isolation.IN_PROCESS) == Isolation.PROCESS,
              config.command(prefix + "command"),
              config.choice(prefix + "on-failure", Referee.OnFailure.RESUME),
              config.flag(prefix + "search", true),
              bots.keySet(),
              config.flag("reload")));
    }
    return games;
  }

  private static Map<String, Path> boards(Config config, Set<String> games) {
    Map<String, Path> boards = new LinkedHashMap<>();
    for (String id : games) {
      config
          .optional("games." + id + ".board", "a folder", text -> Path.of(TypedPath.expand(text)))
          .ifPresent(folder -> boards.put(id, folder.toAbsolutePath()));
    }
    return boards;
  }

  private static Network.Settings network(Config config) {
    return new Network.Settings(
        config.value("host", "127.0.0.1", "an address of this machine", Settings::address),
        config.number("http-port", 8080, 0, MAX_PORT),
        config.number("telnet-port", 7789, 0, MAX_PORT),
        config.duration("http.request-timeout", "30s"),
        config.duration("stream.write-timeout", "30s"),
        new Site.Settings(
            config.optional(
                "http.public-url", "an address such as https://games.example.org", Settings::url),
            ranges(config, "http.trusted-proxies"),
            config.list(
                "http.allowed-origins",
                "[]",
                "a list of origins, such as https://club.example.org",
                origin -> origin.equals("*") ? origin : Site.origin(url(origin)))),
        new ConnectionLimits.Settings(
            ResourceLimits.connections(config),
            ResourceLimits.connectionsPerAddress(config),
            ResourceLimits.heldBytes()));
  }

  private static InetAddress address(String host) {
    try {
      return InetAddress.getByName(host);
    } catch (UnknownHostException e) {
      throw new IllegalArgumentException(e);
    }
  }

  private static URI url(String text) {
    URI url = URI.create(URI.create(text).normalize().toASCIIString().replaceFirst("/+$", ""));
    Config.require(url.getHost() != null && String.valueOf(url.getScheme()).matches("https?"));
    // Paths are added to it, and it is the start of the paths that come in.
    Config.require(url.getQuery() == null && url.getFragment() == null);
    Config.require(Site.isPathPrefix(url.getRawPath()));
    return url;
  }
}
