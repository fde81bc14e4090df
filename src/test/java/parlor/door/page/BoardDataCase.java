package parlor.door.page;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Mouse;
import com.microsoft.playwright.options.BoundingBox;
import java.time.Duration;
import java.util.stream.Stream;
import parlor.testing.Needs;
import parlor.testing.Tab;

/** A tab for each test, on a server that the class starts with its game programs. */
abstract class BoardDataCase extends TabCase {
  static final String OPEN = ".cells [aria-disabled=false]";

  /** The setting that hosts this program. */
  static String hosting(String game, String file) {
    return "games.%s.command=%s %s"
        .formatted(game, Needs.program(file.endsWith(".py") ? "python3" : "node"), file);
  }

  static void awaitOnWall(Tab wall, String selector) {
    wall.advanceUntil(Duration.ofMillis(250), () -> wall.find(selector).count() > 0);
  }

  void press(String... keys) {
    Stream.of(keys).forEach(tab.page().keyboard()::press);
  }

  String focused() {
    return (String) tab.page().evaluate("document.activeElement.ariaLabel");
  }

  /** With the mouse, whose button stays down. */
  void carry(Locator from, Locator to) {
    BoundingBox start = from.boundingBox();
    BoundingBox end = to.boundingBox();
    Mouse mouse = tab.page().mouse();
    mouse.move(start.x + start.width / 2, start.y + start.height / 2);
    mouse.down();
    mouse.move(end.x + end.width / 2, end.y + end.height / 2, new Mouse.MoveOptions().setSteps(3));
  }

  void drag(Locator from, Locator to) {
    carry(from, to);
    tab.page().mouse().up();
  }
}
