package parlor.net.limits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import parlor.base.Limit;
import parlor.net.WithNetwork;
import parlor.net.http.Reply;
import parlor.net.socket.Outbox;
import parlor.testing.RawHttp;

/** No address takes all the places of any kind. */
class ConnectionLimitsTest extends WithNetwork {
  private static final long BUFFERS = 1 << 24;

  @Test
  void aProxysConnectionsThatHaveSentNothingTakeHalf() throws IOException {
    listen(new ConnectionLimits.Settings(8, 2, BUFFERS));
    for (int silent = 0; silent < 4; silent++) {
      connect();
    }
    await().until(() -> network.limits().connections() == 4);
    assertThat(connect().get("/short", ANN).body()).contains("sent no request");
  }

  @Test
  void aRefusedClientKeepsNoPlaceOfItsProxy() throws IOException {
    listen(new ConnectionLimits.Settings(4, 1, BUFFERS));
    connect().get("/short", ANN);
    for (int refused = 0; refused < 4; refused++) {
      assertThat(connect().get("/short", ANN).body()).contains("Your address");
    }
    assertThat(connect().get("/short", BEN).status()).isEqualTo(200);
  }

  @Test
  void aFloodOfRefusalsClosesNoOtherSpare() throws IOException {
    CompletableFuture<Reply> health = new CompletableFuture<>();
    CompletableFuture<Boolean> asked = new CompletableFuture<>();
    listen(new ConnectionLimits.Settings(100, 1, BUFFERS))
        .get(
            "/health",
            request -> {
              asked.complete(true);
              return health;
            });
    connect().get("/short", ANN);
    connect().get("/short", BEN);
    RawHttp operator = connect().send(RawHttp.request("GET /health", "", BEN));
    asked.join();
    for (int refused = 0; refused < ConnectionLimits.MAX_SPARES + 8; refused++) {
      assertThat(connect().get("/short", ANN).status()).isEqualTo(429);
    }
    health.complete(Reply.json(200, "well"));
    assertThat(operator.answer().status()).isEqualTo(200);
  }

  @Test
  void inAShortageAnAddressLeavesHalfOfThePlaces() throws IOException {
    listen(new ConnectionLimits.Settings(10_000, 2_000, BUFFERS));
    for (int open = 0; open < 2_000; open++) {
      connect().get("/short", ANN);
      if (open == 1_998) {
        network.limits().heed(() -> Optional.of(Limit.HEAP.reached("The heap is short.")));
      }
    }
    assertThat(connect().get("/short", ANN).body()).contains("heap");
    assertThat(connect().get("/short", BEN).status()).isEqualTo(200);
    assertThat(connect().get("/short", BEN).status()).isEqualTo(200);
  }

  @Test
  void aClientThatAsksAndHangsUpCountsUntilItsWorkIsDone() throws IOException {
    CompletableFuture<Reply> work = new CompletableFuture<>();
    CompletableFuture<Boolean> asked = new CompletableFuture<>();
    CompletableFuture<Boolean> closed = new CompletableFuture<>();
    listen(new ConnectionLimits.Settings(8, 2, BUFFERS))
        .get(
            "/slow",
            request -> {
              asked.complete(true);
              return work;
            })
        .get(
            "/lines",
            request ->
                Reply.stream(
                        "text/plain",
                        "close",
                        connection -> {
                          connection.countUntil(work);
                          new Outbox(connection, 1, null, () -> closed.complete(true));
                        })
                    .now());
    RawHttp request = connect().send(RawHttp.request("GET /slow", "", ANN));
    asked.join();
    request.socket().setSoLinger(true, 0);
    request.close();
    RawHttp lines = connect();
    lines.get("/lines", ANN);
    lines.close();
    closed.join();
    await()
        .during(Duration.ofMillis(200))
        .until(() -> connect().get("/short", ANN).status() == 429);
    work.complete(Reply.empty(204));
    await().until(() -> network.limits().connections() == 0);
  }
}
