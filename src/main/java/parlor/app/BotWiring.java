package parlor.app;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import parlor.door.bot.BotDoor;

/** The bot API. */
final class BotWiring implements Wiring {
  private final BotDoor.Settings settings;
  private @Nullable BotDoor door;

  BotWiring(Config config) {
    settings =
        new BotDoor.Settings(
            config.duration("bots.keep-alive", "25s"), config.duration("bots.turn-cap", "120s"));
  }

  @Override
  public void wire(Core core) {
    BotDoor.Parts parts =
        new BotDoor.Parts(
            core.catalog(),
            core.tables(),
            core.store().archive(),
            core.accounts(),
            core.arena(),
            core.creations(),
            core.slowWork(),
            core.time());
    door = new BotDoor(settings, parts, core.network().routes());
  }

  @Override
  public Map<String, IntSupplier> sessions() {
    return Map.of("bot", requireNonNull(door).streams()::count);
  }

  @Override
  public int disconnect(String player) {
    return requireNonNull(door).disconnect(player);
  }

  @Override
  public Map<String, Integer> madeBy(Predicate<String> address) {
    return requireNonNull(door).madeBy(address);
  }

  @Override
  public void removeMadeBy(Predicate<String> address) {
    requireNonNull(door).removeMadeBy(address);
  }

  @Override
  public CompletableFuture<?> stop() {
    requireNonNull(door).streams().endAll();
    return completedFuture(true);
  }
}
