package parlor.contest;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.base.Time;
import parlor.door.bot.BotListener;

/** Listens to a duel's bot API, and notes each bot's {@link BotActivity}. For any thread. */
final class BotActivities implements BotListener {
  /** A move that is repeated, or that comes after the end, is not a wrong one. */
  private static final Set<Code> WRONG =
      Set.of(
          Code.BAD_REQUEST,
          Code.NOT_YOUR_TURN,
          Code.UNKNOWN_ACTION,
          Code.INVALID_MOVE,
          Code.INVALID_PLACEMENT);

  private final Time time;
  private final Map<String, BotActivity> byBot = new ConcurrentHashMap<>();

  BotActivities(Time time) {
    this.time = time;
  }

  BotActivity add(String botId) {
    return byBot.computeIfAbsent(botId, id -> new BotActivity());
  }

  @Override
  public void streamOpened(String botId) {
    of(botId).ifPresent(bot -> bot.listened(time.now()));
  }

  @Override
  public void gamesListed(String botId) {
    of(botId).ifPresent(bot -> bot.polled(time.now()));
  }

  @Override
  public void moveRefused(String botId, Refusal refusal) {
    if (WRONG.contains(refusal.code())) {
      of(botId).ifPresent(bot -> bot.refused(refusal.getMessage()));
    }
  }

  private Optional<BotActivity> of(String botId) {
    return Optional.ofNullable(byBot.get(botId));
  }
}
