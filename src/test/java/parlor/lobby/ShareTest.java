package parlor.lobby;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.app.Services;
import parlor.base.HiddenNames;
import parlor.base.Refusal;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.match.TimeControl;
import parlor.testing.ManualTime;
import parlor.testing.Play;
import parlor.testing.TestServer;

/** One address gets half of each total, and another is served all the same. */
class ShareTest {
  private static final String GREEDY = "203.0.113.1";
  private static final String OTHER = "203.0.113.2";
  private static final AtomicInteger BOTS = new AtomicInteger();
  private static TestServer server;
  private final ManualTime time = new ManualTime();

  @BeforeAll
  static void start(@TempDir Path data) {
    server = new TestServer(data, "limits.live-matches-per-address=1");
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  private static Player bot() {
    String name = "acme/" + BOTS.incrementAndGet();
    return new Player(name, name, Player.Kind.BOT, null, true);
  }

  private static void assertHalfOf(int total, Consumer<String> take) {
    IntStream.range(0, total / 2).forEach(unused -> take.accept(GREEDY));
    assertThatThrownBy(() -> take.accept(GREEDY))
        .isInstanceOf(Refusal.class)
        .hasMessageContainingAll("our address", " " + total / 2 + " ");
    take.accept(OTHER);
  }

  private Challenges challenges() {
    return new Challenges(server.services().play(), HiddenNames.none(), time);
  }

  private static Challenges.Offer offer(Player target) {
    return new Challenges.Offer(bot(), target, "connect4", TimeControl.NONE, false);
  }

  @Test
  void ofABotsInbox() {
    Challenges challenges = challenges();
    Player teacher = bot();
    assertHalfOf(Challenges.MAX_RECEIVED, address -> challenges.make(offer(teacher), address));
    assertThat(challenges.countMadeBy(GREEDY)).isGreaterThanOrEqualTo(200);
    challenges.removeMadeBy(GREEDY);
    assertThat(challenges.receivedBy(teacher.id())).extracting("address").containsExactly(OTHER);
  }

  @Test
  void ofAllChallengesUntilTheFirstExpires() {
    Challenges challenges = challenges();
    assertHalfOf(Challenges.MAX_PENDING, address -> challenges.make(offer(bot()), address));
    time.advance(Duration.ofMinutes(1));
    assertThatThrownBy(() -> challenges.make(offer(bot()), GREEDY))
        .isInstanceOfSatisfying(
            Refusal.class, refusal -> assertThat(refusal.retryAfter()).hasMinutes(4));
    time.advance(Duration.ofMinutes(4));
    challenges.make(offer(bot()), GREEDY);
  }

  @Test
  void ofTheSeeks() {
    Seeks seeks = new Seeks(server.services().play(), time, () -> true);
    Consumer<String> post = address -> seeks.post(bot(), "connect4", TimeControl.NONE, address);
    assertHalfOf(Seeks.MAX_SEEKS, post);
    seeks.removeMadeBy(GREEDY);
    assertThat(seeks.open()).hasSize(1);
    post.accept(GREEDY);
    assertThat(seeks.countMadeBy(GREEDY)).isEqualTo(1);
  }

  @Test
  void ofAPublicLobby() {
    Queues queues = queues();
    Consumer<String> enter =
        address -> queues.enter(new Queues.Member(bot(), address), new Lobby("connect4", null));
    assertHalfOf(Lobby.MAX_PUBLIC_PLAYERS, enter);
    IntStream.range(1, Lobby.MAX_PUBLIC_PLAYERS / 2).forEach(unused -> enter.accept(OTHER));
    assertThatThrownBy(() -> enter.accept("203.0.113.3")).hasMessageContaining("is full");
  }

  private static void fill(String address) {
    server.open(Plan.of("connect4", Play.guests(2), TimeControl.NONE), address).join();
  }

  @Test
  void aChallengesMatchCountsAgainstTheChallenger() {
    Challenges challenges = challenges();
    Player teacher = bot();
    String first = challenges.make(offer(teacher), "192.0.2.10").join().challenge().id();
    String second = challenges.make(offer(teacher), "192.0.2.10").join().challenge().id();
    assertThat(
            challenges.accept(first, teacher.id(), false).join().get(0).match().header().address())
        .isEqualTo("192.0.2.10");
    assertThat(Play.refusal(challenges.accept(second, teacher.id(), false)))
        .hasMessageContaining("The challenger has no room");
    assertThat(challenges.receivedBy(teacher.id())).isEmpty();
  }

  @Test
  void oneWhoseAddressIsFullHoldsUpNoLobby() {
    fill("192.0.2.11");
    Queues queues = queues();
    Player ann = Player.guest("Ann");
    Lobby lobby = new Lobby("liars-dice", null);
    queues.ready(new Queues.Member(ann, "192.0.2.12"), lobby);
    queues.ready(new Queues.Member(Player.guest("Bob"), "192.0.2.13"), lobby);
    queues.ready(new Queues.Member(Player.guest("Mal"), "192.0.2.11"), lobby);
    time.advance(Duration.ofMinutes(1));
    assertThat(server.services().play().load(ann.id())).isEqualTo(1);
  }

  private Queues queues() {
    Services services = server.services();
    return new Queues(
        new Matchmaking.Parts(
            services.catalog(),
            services.play(),
            services.accounts(),
            address -> {},
            time,
            () -> true),
        Duration.ZERO);
  }
}
