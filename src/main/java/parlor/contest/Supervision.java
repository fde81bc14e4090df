package parlor.contest;

/** What a contest does about a bot that breaks. For the contest's thread. */
interface Supervision {
  /**
   * A bot's command has ended, or has not connected. {@code trouble} follows its name in a
   * sentence.
   */
  void stopped(Contestant bot, String trouble, boolean beforePlay) throws InterruptedException;

  /** Whether a game may be opened for a bot. */
  default boolean isReady(Contestant bot) {
    return bot.api().map(ApiBot::hasConnected).orElse(true);
  }

  /** Called often while games run. */
  default void look() {}

  default void ended(Matchup matchup, ContestGame game) throws InterruptedException {}
}
