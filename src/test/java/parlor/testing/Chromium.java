package parlor.testing;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.ReducedMotion;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** The one browser that all tests share: the {@code chromium} on the PATH. For the test thread. */
final class Chromium {
  /** With these it reaches nothing but loopback. */
  static final List<String> OFFLINE =
      List.of(
          "--disable-gpu",
          "--disable-quic",
          "--disable-background-networking",
          "--disable-component-update",
          "--disable-sync",
          "--no-proxy-server",
          "--host-resolver-rules=MAP "
              + Browsers.LAN_NAME
              + " 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");

  /**
   * Ends the page's pauses between moves at once, and adds up in {@code pauses.skipped} what they
   * would have taken. With {@code pauses.areEndless} none ends by itself.
   */
  private static final String SKIP_PAUSES =
      """
      window.pauses = { skipped: 0, areEndless: false };
      const realTimeout = setTimeout;
      window.setTimeout = (task, millis, ...rest) =>
        new Error().stack.split('\\n')[2]?.includes('/paced-queue.js')
          ? realTimeout(() => pauses.areEndless || ((pauses.skipped += millis), task()))
          : realTimeout(task, millis, ...rest);
      """;

  private static final Deque<Page> IDLE = new ArrayDeque<>();
  private static Browser browser;

  private Chromium() {}

  /**
   * A page with storage of its own. It has a touch screen beside its mouse, asks for reduced
   * motion, and skips the pauses between moves.
   */
  static Page borrow() {
    if (!IDLE.isEmpty()) {
      return IDLE.pop();
    }
    BrowserContext context =
        shared()
            .newContext(
                new Browser.NewContextOptions()
                    .setViewportSize(1024, 720)
                    .setHasTouch(true)
                    .setReducedMotion(ReducedMotion.REDUCE));
    context.addInitScript("{" + SKIP_PAUSES + "}");
    context.setDefaultTimeout((double) Http.PATIENCE.toMillis());
    return context.newPage();
  }

  /** A new page costs more than most tests, so the next test gets this one, emptied. */
  static void giveBack(Page page) {
    page.unrouteAll();
    page.evaluate("if (location.host) { localStorage.clear(); sessionStorage.clear(); }");
    page.navigate("about:blank");
    page.setViewportSize(1024, 720);
    IDLE.push(page);
  }

  private static Browser shared() {
    Path program = Needs.program("chromium");
    if (browser == null) {
      browser =
          Browsers.playwright()
              .chromium()
              .launch(new BrowserType.LaunchOptions().setExecutablePath(program).setArgs(OFFLINE));
    }
    return browser;
  }
}
