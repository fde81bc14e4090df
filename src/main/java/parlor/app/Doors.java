package parlor.app;

import java.util.List;
import parlor.door.bot.BotDoor;
import parlor.door.bot.BotListener;
import parlor.door.line.LineContext;
import parlor.door.line.LineDoor;
import parlor.door.line.Login;
import parlor.door.net.Door;
import parlor.door.page.PageDoor;
import parlor.door.spectate.ApiDoor;
import parlor.door.spectate.Streams;

/** Every door but the operator's. A new one is one more entry in {@link #open}. */
final class Doors {
  private Doors() {}

  /**
   * Each adds its routes and listeners. Recovered tables can be found, but none has taken a step.
   */
  static List<Door> open(Settings settings, Core core, BotListener botListener) {
    return List.of(
        api(core),
        stream(settings, core),
        bot(settings, core, botListener),
        line(settings, core),
        new PageDoor(core.network(), core.slowWork()).addTo(core.network().routes()));
  }

  private static Door api(Core core) {
    return new ApiDoor(
        new ApiDoor.Parts(
            core.catalog(),
            core.play(),
            core.store().archive(),
            core.accounts(),
            core.arena(),
            core.admin(),
            core.creations(),
            core.slowWork(),
            core.store()::isHealthy,
            Version.NUMBER),
        core.network().routes());
  }

  private static Door stream(Settings settings, Core core) {
    return new Streams(
            settings.stream(), core.play(), core.accounts(), core.time(), core.background())
        .addTo(core.network().routes(), core.admission()::requireHeap);
  }

  private static Door bot(Settings settings, Core core, BotListener listener) {
    return new BotDoor(
        settings.bots(),
        new BotDoor.Parts(
            core.catalog(),
            core.play(),
            core.store().archive(),
            core.accounts(),
            core.matchmaking(),
            core.arena(),
            core.creations(),
            core.slowWork(),
            core.playWork(),
            core.time(),
            listener),
        core.network().routes());
  }

  private static Door line(Settings settings, Core core) {
    return new LineDoor(
            settings.line(),
            new LineContext(
                core.time(),
                core.playTime(),
                core.catalog(),
                core.play(),
                core.store().archive(),
                core.accounts(),
                core.matchmaking(),
                core.arena(),
                core.creations()::take,
                core.slowWork(),
                core.background(),
                core.store().shelf("line-sessions", Login.class),
                core.store().shelf("line-expired-tokens", Long.class)))
        .addTo(core.network());
  }
}
