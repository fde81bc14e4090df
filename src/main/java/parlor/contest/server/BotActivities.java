package parlor.contest.server;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import parlor.base.Refusal;
import parlor.base.Time;
import parlor.door.bot.BotListener;

/** Listens to a contest's bot API, and notes each bot's {@link BotActivity}. For any thread. */
public final class BotActivities implements BotListener {

  private final Time time;
  private final Map<String, BotActivity> byBot = new ConcurrentHashMap<>();

  public BotActivities(Time time) {
    this.time = time;
  }

  /** Begins anew, for a bot that is about to start. */
  public BotActivity add(String botId) {
    BotActivity activity = new BotActivity();
    byBot.put(botId, activity);
    return activity;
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
    if (refusal.code().isWrongMove()) {
      of(botId).ifPresent(bot -> bot.refused(refusal.getMessage()));
    }
  }

  private Optional<BotActivity> of(String botId) {
    return Optional.ofNullable(byBot.get(botId));
  }
}
