package parlor.testing;

import static java.util.Map.entry;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.CDPSession;
import com.microsoft.playwright.Page;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/**
 * A browser of one test's own that treats its tabs as a person's does: one behind another is
 * hidden, paints nothing and has its timers throttled. In the browser that tests share, Playwright
 * turns all that off. Closing it closes its tabs. For the test thread.
 */
public final class DesktopBrowser implements AutoCloseable {
  private final TestServer server;
  private final BrowserContext context;
  private final Closeable ending;
  private final List<Tab> tabs = new ArrayList<>();

  private DesktopBrowser(TestServer server, BrowserContext context, Closeable ending) {
    this.server = server;
    this.context = context;
    this.ending = ending;
    context.setDefaultTimeout((double) Http.PATIENCE.toMillis());
  }

  /** Playwright leaves visibility alone only in a Chromium that it has not started. */
  public static DesktopBrowser chromium(TestServer server, Path profile) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Needs.program("chromium").toString());
    command.addAll(Chromium.OFFLINE);
    command.addAll(
        List.of(
            "--headless",
            "--no-sandbox",
            "--no-first-run",
            "--disable-dev-shm-usage",
            "--window-size=1024,900",
            "--remote-debugging-port=0",
            "--user-data-dir=" + profile,
            "about:blank"));
    Process process =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      Browser browser =
          Browsers.playwright()
              .chromium()
              .connectOverCDP(
                  "http://127.0.0.1:" + debuggingPort(process, profile),
                  new BrowserType.ConnectOverCDPOptions().setNoDefaults(true));
      return new DesktopBrowser(
          server,
          browser.contexts().get(0),
          () -> {
            try {
              browser.close();
            } finally {
              end(process);
            }
          });
    } catch (IOException | RuntimeException failure) {
      end(process);
      throw failure;
    }
  }

  private static String debuggingPort(Process process, Path profile) throws IOException {
    Path file = profile.resolve("DevToolsActivePort");
    long deadline = System.nanoTime() + Http.PATIENCE.toNanos();
    while (!Files.exists(file) || Files.readAllLines(file).size() < 2) {
      if (!process.isAlive() || System.nanoTime() > deadline) {
        throw new IOException("Chromium did not start");
      }
      LockSupport.parkNanos(10_000_000);
    }
    return Files.readAllLines(file).get(0);
  }

  /** Its children go too, or they would write to a profile that is being deleted. */
  private static void end(Process process) {
    List<ProcessHandle> children = process.descendants().toList();
    process.destroyForcibly().onExit().join();
    children.forEach(ProcessHandle::destroyForcibly);
  }

  /**
   * Debian's Firefox, over WebDriver BiDi. Playwright's profile has updates and telemetry off, and
   * whatever else is not for the server goes to a proxy that never answers.
   */
  public static DesktopBrowser firefox(TestServer server) throws IOException {
    Path program = Needs.program("firefox-esr");
    ServerSocket proxy = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    Map<String, Object> preferences =
        Map.ofEntries(
            entry("network.dns.localDomains", Browsers.LAN_NAME),
            entry("network.dns.forceResolve", "127.0.0.1"),
            entry("network.dns.native_https_query", false),
            entry("network.trr.mode", 5),
            entry("network.captive-portal-service.enabled", false),
            entry("network.proxy.type", 1),
            entry("network.proxy.http", "127.0.0.1"),
            entry("network.proxy.http_port", proxy.getLocalPort()),
            entry("network.proxy.ssl", "127.0.0.1"),
            entry("network.proxy.ssl_port", proxy.getLocalPort()),
            entry("network.proxy.no_proxies_on", Browsers.LAN_NAME),
            entry("network.proxy.failover_direct", false),
            entry("network.proxy.allow_bypass", false),
            entry("toolkit.telemetry.unified", false),
            entry("layout.testing.top-level-always-active", false),
            entry("dom.min_background_timeout_value", 1000),
            entry("dom.min_background_timeout_value_without_budget_throttling", 1000),
            entry("dom.timeout.enable_budget_timer_throttling", true));
    Browser browser =
        Browsers.playwright()
            .firefox()
            .launch(
                new BrowserType.LaunchOptions()
                    .setChannel("moz-firefox")
                    .setExecutablePath(program)
                    .setFirefoxUserPrefs(preferences));
    return new DesktopBrowser(
        server,
        browser.newContext(),
        () -> {
          browser.close();
          proxy.close();
        });
  }

  /** A new tab, in front. */
  public Tab newTab() {
    return keep(context.newPage());
  }

  /** Ctrl-clicks a link to this address, which opens a tab behind the one in front. */
  public Tab openBehind(Tab front, String address) {
    front
        .page()
        .evaluate(
            """
            href => {
              const link = document.getElementById('behind') ?? document.createElement('a');
              Object.assign(link, { id: 'behind', href, textContent: 'Open' });
              Object.assign(link.style, { position: 'fixed', inset: '0', zIndex: 99 });
              document.body.append(link);
            }
            """,
            address);
    Page page =
        context.waitForPage(
            () -> {
              front.page().keyboard().down("Control");
              front.page().mouse().click(9, 9);
              front.page().keyboard().up("Control");
            });
    front.page().evaluate("document.getElementById('behind').remove()");
    return keep(page);
  }

  private Tab keep(Page page) {
    Tab tab = new Tab(server, page, Tab::closePage);
    tabs.add(tab);
    return tab;
  }

  /** Ends Chromium's shared workers as a crash would, with no word to the tabs. */
  public int endSharedWorkers() {
    CDPSession session = context.browser().newBrowserCDPSession();
    int ended = 0;
    for (JsonElement target : session.send("Target.getTargets").getAsJsonArray("targetInfos")) {
      if (target.getAsJsonObject().get("type").getAsString().equals("shared_worker")) {
        JsonObject id = new JsonObject();
        id.add("targetId", target.getAsJsonObject().get("targetId"));
        session.send("Target.closeTarget", id);
        ended++;
      }
    }
    return ended;
  }

  /** Has Chromium freeze a hidden tab, as it does to save power, or let it run again. */
  public void setFrozen(Tab tab, boolean frozen) {
    JsonObject state = new JsonObject();
    state.addProperty("state", frozen ? "frozen" : "active");
    context.newCDPSession(tab.page()).send("Page.setWebLifecycleState", state);
  }

  @Override
  public void close() throws IOException {
    try (ending) {
      tabs.forEach(Tab::close);
    }
  }
}
