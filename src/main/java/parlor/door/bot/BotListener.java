package parlor.door.bot;

import parlor.base.Refusal;

/**
 * Hears what bots do at this door that no table shows. It is called on any thread, and never waits.
 */
public interface BotListener {
  BotListener NONE = new BotListener() {};

  /** Its account stream is open, so it will hear of every game that starts from now on. */
  default void streamOpened(String botId) {}

  default void gamesListed(String botId) {}

  /** For any cause, from a malformed body to a store that cannot write. */
  default void moveRefused(String botId, Refusal refusal) {}
}
