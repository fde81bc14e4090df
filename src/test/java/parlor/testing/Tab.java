package parlor.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.ConsoleMessage;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.BoundingBox;
import com.microsoft.playwright.options.ColorScheme;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * One person's browser, with storage of its own. Closing it fails if its console shows an error.
 */
public final class Tab implements AutoCloseable {
  private static final Path AXE = Path.of("src/test/page/node_modules/axe-core/axe.min.js");
  private static final long FIRST_PAUSE_MS = 20;

  /** Playwright's own waits poll too slowly for a whole game. */
  private static final String AWAIT_TURN =
      """
      async (patience) => {
        for (const end = Date.now() + patience; Date.now() < end; ) {
          const status = document.querySelector('.status.yours, .status.over');
          if (status) return status.matches('.yours');
          await new Promise((resolve) => setTimeout(resolve, 5));
        }
        throw new Error('No turn came: ' + document.body.innerText);
      }
      """;

  private static int screenshots;

  private final TestServer server;
  private final Page page;
  private final Consumer<Page> release;
  private final List<String> errors = new ArrayList<>();
  private final Consumer<String> onError = errors::add;
  private final Consumer<ConsoleMessage> onMessage = this::note;
  private boolean expectsFailedRequests;

  public Tab(TestServer server) {
    this(server, Chromium.borrow(), Chromium::giveBack);
  }

  Tab(TestServer server, Page page, Consumer<Page> release) {
    this.server = server;
    this.page = page;
    this.release = release;
    page.onPageError(onError);
    page.onConsoleMessage(onMessage);
  }

  /** A new tab of the same browser: it shares local storage, and has its own session storage. */
  public Tab another() {
    return new Tab(server, page.context().newPage(), Tab::closePage);
  }

  /** A request that met a route as its page closed would fail whichever test runs next. */
  static void closePage(Page page) {
    if (!page.isClosed()) {
      page.unrouteAll();
      page.close();
    }
  }

  /**
   * Another tab, which has no shared worker and so holds a stream of its own. Only then do {@code
   * route} and the page's clock reach the stream.
   */
  public Tab anotherWithOwnStream() {
    Tab tab = another();
    tab.removeSharedWorker();
    return tab;
  }

  /** From the next load on. Not for a tab from the constructor, whose page the next test gets. */
  public void removeSharedWorker() {
    page.addInitScript("delete window.SharedWorker");
  }

  private void note(ConsoleMessage message) {
    boolean expected =
        expectsFailedRequests && message.text().startsWith("Failed to load resource");
    if (message.type().equals("error") && !expected) {
      errors.add(message.text() + " at " + message.location());
    }
  }

  /** The server's address as another device would have it: plain http, and no secure context. */
  public static String lanUrl(TestServer server) {
    return "http://" + Browsers.LAN_NAME + ":" + server.httpPort();
  }

  public Page page() {
    return page;
  }

  /** The browser logs each request that fails, even one that the page deals with. */
  public void expectFailedRequests() {
    expectsFailedRequests = true;
  }

  /** Loads a path of the server, or a whole address. */
  public void open(String address) {
    // Behind another tab of its browser, a page gets one frame a second, and a click waits for two.
    page.bringToFront();
    page.navigate(address.startsWith("/") ? server.url() + address : address);
  }

  public void sit(HttpSeat seat) {
    open("/tables/" + seat.table() + "?token=" + seat.token());
  }

  /** Opens a one-time link, and presses its button. */
  public void signIn(String link, String name) {
    open(link);
    button("Sign in as " + name).click();
    awaitSignedIn(name);
  }

  public void awaitSignedIn(String name) {
    awaitText("#who", "Signed in as " + name);
  }

  /** Presses a button, and then the one that asks whether that was meant. */
  public void confirm(String name) {
    button(name).click();
    find("button.danger:focus").click();
  }

  /** The file that a link saves. */
  public String download(String link) throws IOException {
    return Files.readString(page.waitForDownload(() -> link(link).click()).path());
  }

  /** All of local and session storage, as JSON. */
  public String storage() {
    return (String) page.evaluate("JSON.stringify([localStorage, sessionStorage])");
  }

  public Locator find(String selector) {
    return page.locator(selector);
  }

  public Locator button(String name) {
    return page.getByRole(
        AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name).setExact(true));
  }

  public Locator link(String name) {
    return page.getByRole(AriaRole.LINK, new Page.GetByRoleOptions().setName(name).setExact(true));
  }

  /** The field with this label. */
  public Locator field(String label) {
    return find("label:has-text(\"" + label + "\")").locator("input, select, textarea");
  }

  /** The board's cell whose description begins so, once it can be played. */
  public Locator cell(String name) {
    String open = ".cells [aria-disabled=false]";
    return find("%s[aria-label='%s'], %s[aria-label^='%s,']".formatted(open, name, open, name));
  }

  /** A real click in the middle, without Playwright's wait for two still frames. */
  public void click(Locator target) {
    BoundingBox box = target.boundingBox();
    page.mouse().click(box.x + box.width / 2, box.y + box.height / 2);
  }

  /** Waits until the player is asked, and says so; or until the match is over. */
  public boolean awaitTurn() {
    return (Boolean) page.evaluate(AWAIT_TURN, (int) Http.PATIENCE.toMillis());
  }

  public void awaitText(String selector, String text) {
    PlaywrightAssertions.assertThat(find(selector)).containsText(text);
  }

  public void awaitCount(String selector, int count) {
    PlaywrightAssertions.assertThat(find(selector)).hasCount(count);
  }

  /**
   * Moves the server's clock in steps, for what a timer of the server brings about. The steps slow
   * down to a real clock's pace. Otherwise the server would run as far ahead of the page's own
   * timers as the machine is fast, and close a table that the page still shows.
   */
  public void advanceUntil(Duration step, BooleanSupplier done) {
    long deadline = System.nanoTime() + Http.PATIENCE.toNanos();
    long longestPause = Math.max(FIRST_PAUSE_MS, step.toMillis());
    for (long pause = FIRST_PAUSE_MS; !done.getAsBoolean(); pause += 5) {
      assertThat(System.nanoTime())
          .as(() -> "time to wait, on " + find("body").innerText())
          .isLessThan(deadline);
      server.advance(step);
      page.waitForTimeout((double) Math.min(pause, longestPause));
    }
  }

  /** What a screen reader is told of the board. */
  public Object boardLabels() {
    find(".arena").waitFor();
    return find(".arena .cells button, .arena .hand")
        .evaluateAll("all => all.map(one => one.ariaLabel)");
  }

  /** The view passes axe-core in light on a desk, and in dark on a phone, whose width it fits. */
  public void assertAccessible() {
    Needs.require(Files.exists(AXE), "axe-core is not installed: run npm ci in src/test/page");
    if (page.evaluate("typeof axe").equals("undefined")) {
      try {
        page.evaluate(Files.readString(AXE) + ";0");
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    assertPassesAxe(360, ColorScheme.DARK);
    assertPassesAxe(1024, ColorScheme.LIGHT);
  }

  private void assertPassesAxe(int width, ColorScheme scheme) {
    page.setViewportSize(width, 720);
    page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(scheme));
    saveScreenshot(width);
    Object violations =
        page.evaluate(
            """
            axe.run({ resultTypes: ['violations'], preload: false }).then(({ violations }) => violations
                .filter(({ impact }) => ['serious', 'critical'].includes(impact))
                .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`))
            """);
    assertThat((List<?>) violations).as(page.url()).isEmpty();
    assertThat(page.evaluate("document.documentElement.scrollWidth"))
        .as(page.url())
        .isEqualTo(width);
  }

  /** Only with {@code -Dscreenshots=FOLDER}, for looking the screens over. */
  public void saveScreenshot(int width) {
    String folder = System.getProperty("screenshots");
    if (folder != null) {
      String name =
          "%s-%d-%d.png".formatted(page.title().replaceAll("\\W", ""), ++screenshots, width);
      page.screenshot(
          new Page.ScreenshotOptions().setFullPage(true).setPath(Path.of(folder, name)));
    }
  }

  @Override
  public void close() {
    release.accept(page);
    page.offPageError(onError);
    page.offConsoleMessage(onMessage);
    assertThat(errors).as("the browser's console").isEmpty();
  }
}
