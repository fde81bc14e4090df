package parlor.door.stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Request;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import parlor.door.WithServer;
import parlor.testing.Manual;
import parlor.testing.OpenApi;
import parlor.testing.Relay;
import parlor.testing.Tab;

/** The manual's page and Swagger UI, in Chromium. */
class InBrowserTest extends WithServer {
  /** A site of the reader's own, so its requests to the server cross origins. */
  private static HttpServer serve(String page) throws IOException {
    HttpServer site =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    site.createContext(
        "/",
        exchange -> {
          try (exchange) {
            exchange.getResponseHeaders().set("Content-Type", "text/html");
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(page.getBytes(UTF_8));
          }
        });
    site.start();
    return site;
  }

  @Test
  void theManualsEventSourceResumesByItselfAfterACutAndGetsNoSecondHello() throws IOException {
    Pair pair = pair("tic-tac-toe");
    try (Relay relay = new Relay(server.httpPort());
        Tab tab = new Tab(server)) {
      String page = new Manual("event-stream.md", server).blocks("html").get(0);
      HttpServer site = serve(page.replace(server.url(), "http://127.0.0.1:" + relay.port()));
      try {
        tab.expectFailedRequests();
        tab.open("http://127.0.0.1:" + site.getAddress().getPort());
        tab.awaitText("#log", "Ann v Ben");
      } finally {
        site.stop(0);
      }
      pair.play(0, 3);
      tab.awaitText("#log", "cell 3");

      relay.cut();
      pair.play(1, 4);
      tab.awaitText("#log", "cell 4");
      pair.play(2);
      tab.awaitText("#log", "wins");

      assertThat(tab.find("#log").textContent())
          .isEqualTo(
              """
              tic-tac-toe: Ann v Ben, after event 0
              Ann puts X on cell 0
              Ben puts O on cell 3
              Ann puts X on cell 1
              Ben puts O on cell 4
              Ann puts X on cell 2
              Seat 0 wins
              """);
      assertThat(relay.answers().lines())
          .filteredOn(line -> line.endsWith("text/event-stream"))
          .hasSize(2);
      assertThat(relay.answers()).containsOnlyOnce("event: hello");
    }
  }

  @Test
  void swaggerUiShowsEveryRouteOpensATableAndFetchesNothingFromOutside() {
    List<String> fetched = new ArrayList<>();
    Consumer<Request> note = request -> fetched.add(request.url());
    try (Tab tab = new Tab(server)) {
      tab.page().onRequest(note);
      // Swagger UI draws only those of so many routes that are in view.
      tab.page().setViewportSize(1024, 14_000);
      tab.open("/docs");
      tab.awaitCount(".opblock", OpenApi.DOCUMENT.findValues("operationId").size());

      Locator create = tab.find(".opblock[id$=-createGame]");
      create.locator(".opblock-summary-control").click();
      create.locator(".try-out__btn").click();
      create.locator(".execute").click();
      tab.awaitText(".live-responses-table .response .response-col_status", "200");
      assertThat(table("t1").snapshot().match().names()).containsExactly("Ann", "house/greedy");

      tab.find("[data-path='/api/stream']").click();
      tab.awaitText(".opblock.is-open.opblock-get .responses-wrapper", "text/event-stream");
      tab.awaitCount(".errors-wrapper", 0);
      tab.page().offRequest(note);
    }
    assertThat(fetched).isNotEmpty().allMatch(url -> url.startsWith(server.url() + "/"));
  }
}
