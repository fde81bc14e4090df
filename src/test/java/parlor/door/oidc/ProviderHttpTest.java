package parlor.door.oidc;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ProviderHttpTest {
  private static void assertFails(Duration timeout, String cause, HttpHandler handler)
      throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", handler);
    server.start();
    try {
      URI url = URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/keys");
      assertThatThrownBy(() -> new ProviderHttp(timeout).retrieveResource(url.toURL()))
          .isInstanceOf(IOException.class)
          .hasMessageContainingAll(url.toString(), cause);
    } finally {
      server.stop(0);
    }
  }

  @Test
  void anAnswerHasABoundedSize() throws IOException {
    assertFails(
        ProviderHttp.TIMEOUT,
        "is over 524288 bytes",
        exchange -> {
          exchange.sendResponseHeaders(200, 0);
          exchange.getResponseBody().write(new byte[1 << 20]);
          exchange.close();
        });
  }

  @Test
  void aBodyThatNeverEndsTimesOut() throws IOException {
    assertFails(
        Duration.ofMillis(200),
        "did not answer in 200 ms",
        exchange -> exchange.sendResponseHeaders(200, 0));
  }

  @Test
  void aRedirectIsNotFollowed() throws IOException {
    assertFails(
        ProviderHttp.TIMEOUT,
        "status 302",
        exchange -> {
          exchange.getResponseHeaders().add("Location", exchange.getRequestURI() + "/moved");
          exchange.sendResponseHeaders(
              exchange.getRequestURI().getPath().endsWith("moved") ? 200 : 302, -1);
          exchange.close();
        });
  }
}
