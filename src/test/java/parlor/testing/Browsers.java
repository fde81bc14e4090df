package parlor.testing;

import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import java.util.Map;

/**
 * The one Playwright, which drives browsers from the PATH and fetches none. For the test thread.
 */
final class Browsers {
  /** A name for loopback that a browser takes for another machine, as it does a LAN address. */
  static final String LAN_NAME = "parlor.test";

  private static Playwright playwright;

  private Browsers() {}

  static Playwright playwright() {
    if (playwright == null) {
      playwright =
          Playwright.create(
              new Playwright.CreateOptions()
                  .setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
      Runtime.getRuntime().addShutdownHook(new Thread(playwright::close));
      PlaywrightAssertions.setDefaultAssertionTimeout((double) Http.PATIENCE.toMillis());
    }
    return playwright;
  }
}
