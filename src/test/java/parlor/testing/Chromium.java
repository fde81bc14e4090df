package parlor.testing;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.ReducedMotion;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;

/** The one browser that all tests share: the {@code chromium} on the PATH. For the test thread. */
final class Chromium {
  /** A name for loopback that the browser takes for another machine, as it does a LAN address. */
  static final String LAN_NAME = "parlor.test";

  private static final Deque<Page> IDLE = new ArrayDeque<>();
  private static Browser browser;

  private Chromium() {}

  /**
   * A page with storage of its own. It has a touch screen beside its mouse, and asks for reduced
   * motion, which skips the pauses between moves.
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
    context.setDefaultTimeout((double) Http.PATIENCE.toMillis());
    PlaywrightAssertions.setDefaultAssertionTimeout((double) Http.PATIENCE.toMillis());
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
      Playwright playwright =
          Playwright.create(
              new Playwright.CreateOptions()
                  .setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
      Runtime.getRuntime().addShutdownHook(new Thread(playwright::close));
      browser =
          playwright
              .chromium()
              .launch(
                  new BrowserType.LaunchOptions()
                      .setExecutablePath(program)
                      .setArgs(
                          List.of(
                              "--disable-gpu",
                              "--disable-quic",
                              "--disable-background-networking",
                              "--disable-component-update",
                              "--disable-sync",
                              "--no-proxy-server",
                              "--host-resolver-rules=MAP "
                                  + LAN_NAME
                                  + " 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")));
    }
    return browser;
  }
}
