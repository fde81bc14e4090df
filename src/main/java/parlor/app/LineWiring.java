package parlor.app;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.door.line.Caller;
import parlor.door.line.LineDoor;
import parlor.door.line.Login;
import parlor.door.net.Errors;
import parlor.door.net.Network;
import parlor.door.net.Reply;
import parlor.door.net.Request;
import parlor.door.net.WebSocketHandshake;

/** The line protocol, on the telnet port and on {@code /ws}. */
final class LineWiring implements Wiring {
  private final LineDoor.Settings settings;
  private @Nullable LineDoor door;

  LineWiring(Config config) {
    settings =
        new LineDoor.Settings(
            config.duration("line.reconnect-timeout", "60s"),
            config.durationOrZero("line.countdown", "10s"),
            config.duration("bots.turn-cap", "120s"));
  }

  @Override
  public void wire(Core core) {
    LineDoor line =
        new LineDoor(
            settings,
            new LineDoor.Parts(
                core.time(),
                core.playTime(),
                core.catalog(),
                core.tables(),
                core.store().archive(),
                core.accounts(),
                core.arena(),
                core.turnLimit(),
                core.creations()::take,
                core.store().shelf("line-sessions", Login.class),
                core.store().shelf("line-expired-tokens", Long.class)));
    door = line;
    Network network = core.network();
    network.onTelnet(
        (socket, hasRoom) -> {
          if (hasRoom) {
            line.accept(
                socket, new Caller(true, socket.address(), network.site().baseUrl(null), null));
          } else {
            LineDoor.turnAway(socket);
          }
        });
    network
        .routes()
        .with(Errors.STANDARD)
        .get("/ws", request -> upgrade(core, line, request).now());
  }

  private static Reply upgrade(Core core, LineDoor line, Request request) {
    String token = request.token().orElse(null);
    if (token != null && core.accounts().authenticate(token).isEmpty()) {
      throw new Refusal(
          Code.UNAUTHORIZED, "No account has that token. Leave it out to log in as a guest.");
    }
    Caller caller = new Caller(false, request.address(), request.baseUrl(), token);
    return WebSocketHandshake.answer(request, core.time(), socket -> line.accept(socket, caller));
  }

  @Override
  public Map<String, IntSupplier> sessions() {
    LineDoor line = requireNonNull(door);
    return Map.of(
        "telnet", () -> line.clientCount(true), "websocket", () -> line.clientCount(false));
  }

  @Override
  public int disconnect(String player) {
    return requireNonNull(door).disconnect(player);
  }

  @Override
  public Map<String, Integer> madeBy(Predicate<String> address) {
    return Map.of("line_sessions", requireNonNull(door).countSessionsFrom(address));
  }

  @Override
  public void removeMadeBy(Predicate<String> address) {
    requireNonNull(door).endSessionsFrom(address);
  }

  @Override
  public CompletableFuture<?> stop() {
    return requireNonNull(door).stop();
  }
}
