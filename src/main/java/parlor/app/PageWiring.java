package parlor.app;

import parlor.door.net.Errors;
import parlor.door.net.TimedStreams;
import parlor.door.page.PageDoor;

/** The web page. */
final class PageWiring implements Wiring {
  @Override
  public void wire(Core core) {
    new PageDoor(core.network(), core.slowWork())
        .addTo(core.network().routes().with(Errors.STANDARD));
    // What the page falls back on when a proxy holds its stream back.
    core.network().routes().intercept("GET", "/api/stream", new TimedStreams(core.time())::around);
  }
}
