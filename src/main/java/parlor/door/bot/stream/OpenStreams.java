package parlor.door.bot.stream;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import parlor.account.Accounts;
import parlor.account.ConnectedPlayers;
import parlor.match.Ids;

/** The streams that each bot has open, by topic: a match's id, or its account. For any thread. */
final class OpenStreams {
  static final long ACCOUNT = Ids.NONE;

  /** A bot that reconnects may leave half-open streams behind, so the oldest makes room. */
  static final int MAX_PER_TOPIC = 4;

  private final Map<String, Map<Long, List<BotStream>>> byBot = new HashMap<>();
  private final Accounts accounts;

  OpenStreams(Accounts accounts) {
    this.accounts = accounts;
  }

  synchronized void add(String botId, long topic, BotStream stream) {
    accounts.presence().set(botId, ConnectedPlayers.Channel.BOT_STREAM, true);
    List<BotStream> streams =
        byBot
            .computeIfAbsent(botId, id -> new HashMap<>())
            .computeIfAbsent(topic, id -> new ArrayList<>(1));
    streams.add(stream);
    if (streams.size() > MAX_PER_TOPIC) {
      streams.remove(0).evict();
    }
  }

  synchronized void remove(String botId, long topic, BotStream stream) {
    Map<Long, List<BotStream>> topics = byBot.get(botId);
    if (topics != null) {
      topics.computeIfPresent(
          topic, (id, streams) -> streams.remove(stream) && streams.isEmpty() ? null : streams);
      if (topics.isEmpty()) {
        byBot.remove(botId);
        accounts.presence().set(botId, ConnectedPlayers.Channel.BOT_STREAM, false);
      }
    }
  }

  synchronized List<BotStream> of(String botId, long topic) {
    return List.copyOf(byBot.getOrDefault(botId, Map.of()).getOrDefault(topic, List.of()));
  }

  synchronized List<BotStream> of(String botId) {
    return byBot.getOrDefault(botId, Map.of()).values().stream().flatMap(List::stream).toList();
  }

  synchronized List<BotStream> all() {
    return byBot.keySet().stream().flatMap(botId -> of(botId).stream()).toList();
  }
}
