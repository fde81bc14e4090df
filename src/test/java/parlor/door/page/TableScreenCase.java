package parlor.door.page;

import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import parlor.testing.Http;
import parlor.testing.HttpSeat;
import parlor.testing.Ports;
import parlor.testing.TestServer;

/** A server for each class, and a tab for each test. */
abstract class TableScreenCase extends TabCase {
  static final String CALL = "{'type':'call'}";
  static final String ANY_FLEET = "{'type':'place_fleet','random':true}";

  @BeforeAll
  static void start(@TempDir Path data) {
    server = new TestServer(data, "http-port=" + Ports.next());
  }

  void awaitTrue(String script) {
    await()
        .pollInSameThread()
        .atMost(Http.PATIENCE)
        .until(() -> (Boolean) tab.page().evaluate(script));
  }

  /** Seats these people at a new table. The fields are JSON with single quotes. */
  static List<HttpSeat> seat(String game, String fields, String... names) {
    return seat(server, game, fields, names);
  }

  static List<HttpSeat> seat(TestServer on, String game, String fields, String... names) {
    HttpSeat host =
        HttpSeat.create(
            on.http(),
            "{'game':'%s','name':'%s','seats':%s,%s}"
                .formatted(
                    game, names[0], Stream.of(names).map(name -> "'open'").toList(), fields));
    return IntStream.range(0, names.length)
        .mapToObj(seat -> seat == 0 ? host : host.invite(seat, names[seat]))
        .toList();
  }

  /** A bid that is all but sure to be too high, so that the bidder loses a die and starts again. */
  static String allSixes(int dice) {
    return "{'type':'bid','count':%d,'face':6}".formatted(dice);
  }
}
