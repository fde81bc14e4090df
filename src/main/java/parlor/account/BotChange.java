package parlor.account;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a bot may change about itself. */
public sealed interface BotChange {
  Bot applyTo(Bot bot);

  record Plays(List<String> games) implements BotChange {
    @Override
    public Bot applyTo(Bot bot) {
      return bot.withGames(games);
    }
  }

  record Capacity(int matches) implements BotChange {
    @Override
    public Bot applyTo(Bot bot) {
      return bot.withCapacity(matches);
    }
  }

  record OpenToHumans(@Nullable String description) implements BotChange {
    @Override
    public Bot applyTo(Bot bot) {
      return bot.withOpenness(true, description);
    }
  }

  /** Its description stays. */
  record ClosedToHumans() implements BotChange {
    @Override
    public Bot applyTo(Bot bot) {
      return bot.withOpenness(false, bot.description());
    }
  }
}
