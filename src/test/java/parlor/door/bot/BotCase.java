package parlor.door.bot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import parlor.account.Account;
import parlor.base.Hashes;
import parlor.base.HiddenNames;
import parlor.base.Json;
import parlor.game.Dice;
import parlor.game.Event;
import parlor.game.Input;
import parlor.games.dicechess.DiceChess;
import parlor.match.Entry;
import parlor.match.Header;
import parlor.match.Ids;
import parlor.match.Match;
import parlor.match.Plan;
import parlor.match.TimeControl;
import parlor.net.json.ClientJson;
import parlor.table.Journal;
import parlor.testing.BotClient;
import parlor.testing.Http;
import parlor.testing.TestServer;
import parlor.testing.TestTable;

/** A server that the tests of one class share, each with bots of its own. */
abstract class BotCase {
  static final String START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
  static final String WHITE_SEED = "white's seed, of 16 or more";
  static final String BLACK_SEED = " bläck 🎲 untrimmed ";

  private static final AtomicInteger NAMES = new AtomicInteger();

  static TestServer server;
  final Random random = new Random(1);

  /** A Dice Chess game between two bots. */
  record Pair(String id, BotClient white, BotClient black) {
    Pair seeded() {
      white.seed(id, WHITE_SEED);
      black.seed(id, BLACK_SEED);
      return this;
    }

    JsonNode state() {
      return white.state(id);
    }

    BotClient mover() {
      return state().get("activeSeat").asText().equals("White") ? white : black;
    }

    BotClient waiter() {
      return mover().equals(white) ? black : white;
    }

    List<String> anyTurn(RandomGenerator random) {
      return BotClient.anyTurn(
          white.get("/games/" + id + "/moves").json().get("legalMoves"), random);
    }

    JsonNode play(RandomGenerator random) {
      return mover().move(id, anyTurn(random)).expect(200);
    }

    JsonNode awaitEnd() {
      return eventually(() -> state().at("/status/Ended/over"), over -> !over.isMissingNode());
    }
  }

  @BeforeAll
  static void startServer(@TempDir Path folder) {
    server = new TestServer(folder, "limits.creations-per-minute=1000000");
  }

  @AfterAll
  static void stopServer() {
    server.close();
  }

  static Http http() {
    return server.http();
  }

  static BotClient anonymous(String... games) {
    return BotClient.anonymous(http(), games);
  }

  static BotClient registered(String... games) {
    return BotClient.registered(http(), "acme", "rook-" + NAMES.incrementAndGet(), games);
  }

  static Pair pair(String... terms) {
    BotClient white = anonymous();
    BotClient black = anonymous();
    return new Pair(white.start(black, terms), white, black);
  }

  /**
   * A game in which White has just rolled this. It is put in the store, and the server restarts.
   */
  static Pair pairAt(String dfen, int... dice) {
    BotClient white = anonymous();
    BotClient black = anonymous();
    Plan plan =
        Plan.of(
            DiceChess.ID,
            Stream.of(white, black).map(bot -> account(bot).botPlayer()).toList(),
            TimeControl.NONE);
    long id = 1000L * NAMES.incrementAndGet();
    Header header =
        new Header(id, id, 1, 1, 0, "00".repeat(32), plan, List.of(0, 0), null, null, false);
    ObjectNode fields = Json.object().put("dfen", dfen).set("dice", Json.tree(dice));
    Event roll = Event.open(DiceChess.DICE_ROLLED, 0, fields, "rolls");
    Match match =
        Match.opened(new DiceChess(), HiddenNames.none(), header)
            .with(new Entry.Started(0))
            .with(new Entry.Stepped(new Input.Draw(), 0, List.of(roll), null));
    server.services().store().journal().commit(List.of(new Journal.Append(match, 0))).join();
    server.restart(Duration.ZERO);
    return new Pair(Ids.match(id), white.at(http()), black.at(http()));
  }

  static Account account(BotClient bot) {
    return server.services().accounts().byId(bot.id()).orElseThrow();
  }

  static TestTable table(String game) {
    return server.tableOf(game);
  }

  /** JSON in which {@code '} stands for {@code "}. */
  static JsonNode json(String text) {
    return ClientJson.parse(text.replace('\'', '"').getBytes(UTF_8), "");
  }

  /** The object holds these fields with these values, and may hold others. */
  static void assertHas(JsonNode actual, String expected) {
    json(expected)
        .forEachEntry(
            (name, value) ->
                assertThat(actual.get(name)).as("%s of %s", name, actual).isEqualTo(value));
  }

  static void assertEmpty(Http.Answer answer, int status) {
    assertThat(answer.status()).as(answer.text()).isEqualTo(status);
    assertThat(answer.text()).isEmpty();
  }

  /** The text of an error, which is a bare JSON string. */
  static String cause(Http.Answer answer, int status) {
    return requireNonNull(answer.expect(status).textValue(), answer.text());
  }

  static List<String> texts(JsonNode list, String field) {
    return list.valueStream().map(item -> item.get(field).asText()).toList();
  }

  static <T> T eventually(Callable<T> read, Predicate<T> wanted) {
    return await()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(5))
        .atMost(Http.PATIENCE)
        .until(read, wanted);
  }

  /** Sends this many requests at once. */
  static List<Http.Answer> atOnce(int count, Supplier<Http.Answer> request) {
    return Stream.generate(
            () -> CompletableFuture.supplyAsync(request, task -> new Thread(task).start()))
        .limit(count)
        .toList()
        .stream()
        .map(CompletableFuture::join)
        .toList();
  }

  /** The revealed seeds match the commitment, and give the dice of every turn. */
  static void assertFair(String commit, JsonNode reveal, JsonNode turns) {
    byte[] seed = HexFormat.of().parseHex(reveal.get("seed").asText());
    assertThat(seed).hasSize(32);
    assertThat(Hashes.sha256(seed)).isEqualTo(commit);
    List<String> seeds =
        List.of(reveal.at("/clientSeeds/white").asText(), reveal.at("/clientSeeds/black").asText());
    assertThat(turns).isNotEmpty();
    for (int ply = 0; ply < turns.size(); ply++) {
      Dice dice = Dice.committed(seed, seeds, ply);
      assertThat(turns.get(ply).get("dice"))
          .isEqualTo(Json.tree(List.of(dice.die(), dice.die(), dice.die())));
    }
  }
}
