package parlor.table;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static parlor.testing.Play.guests;
import static parlor.testing.Play.move;
import static parlor.testing.Play.refusal;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.LoggerFactory;
import parlor.base.AddressQuota;
import parlor.base.Code;
import parlor.base.HiddenNames;
import parlor.base.Refusal;
import parlor.base.concurrent.Failures;
import parlor.games.catalog.Games;
import parlor.match.Plan;
import parlor.match.TimeControl;
import parlor.table.clock.PlayTime;
import parlor.table.message.Receipt;
import parlor.table.message.SeatId;
import parlor.table.message.TableCommand;
import parlor.table.message.TableSnapshot;
import parlor.table.registry.TableRegistry;
import parlor.testing.ManualTime;

/** Faults of the server's own code, planted where a step completes. */
@Timeout(10)
class BrokenTableTest implements Journal, StartPolicy {
  private static final Plan GAME =
      Plan.of("tic-tac-toe", guests(2), TimeControl.perMove(Duration.ofSeconds(1)));

  private final ManualTime time = new ManualTime();
  private final ListAppender<ILoggingEvent> log = new ListAppender<>();
  private final Logger logger = (Logger) LoggerFactory.getLogger(Failures.class);
  private TableRegistry tables;
  private Runnable fault =
      () -> {
        throw new IllegalStateException("planted");
      };
  private int faults;

  @BeforeEach
  void start() {
    log.start();
    logger.addAppender(log);
    tables =
        new TableRegistry(
            new TableRegistry.Settings(10, 10),
            Games.catalog(Map.of(), time),
            (player, plan) -> Integer.MAX_VALUE,
            new TableContext(
                Duration.ZERO,
                Duration.ofHours(1),
                this,
                Runnable::run,
                Runnable::run,
                time,
                new PlayTime(time),
                () -> "00".repeat(32),
                this,
                HiddenNames.none()));
  }

  @AfterEach
  void stop() {
    logger.detachAppender(log);
  }

  @Override
  public Recovered recover() {
    return new Recovered(List.of(), 0, 0);
  }

  @Override
  public CompletableFuture<Void> commit(List<Append> appends) {
    if (faults-- > 0) {
      fault.run();
    }
    return completedFuture(null);
  }

  @Override
  public Optional<Refusal> whyNoStart() {
    return Optional.empty();
  }

  private Table open() {
    return tables
        .directory()
        .table(tables.open(GAME, AddressQuota.NO_ADDRESS).join().table())
        .orElseThrow();
  }

  private static CompletableFuture<Receipt> firstMove(Table table) {
    return table.send(new TableCommand.Act(SeatId.of(table.snapshot().match(), 0), move(4), null));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aMoveThatBreaksHaltsItsTableAlone(boolean isError) {
    Table table = open();
    Table other = open();
    faults = 1;
    if (isError) {
      fault =
          () -> {
            throw new NoClassDefFoundError("planted");
          };
    }
    assertThat(refusal(firstMove(table)).code()).isEqualTo(Code.UNAVAILABLE);
    assertThat(table.snapshot().state()).isEqualTo(TableSnapshot.State.HALTED);
    assertThat(table.snapshot().match().head()).isZero();
    assertThat(log.list)
        .singleElement()
        .satisfies(
            line -> {
              assertThat(line.getFormattedMessage()).contains("t1");
              assertThat(line.getThrowableProxy().getMessage()).isEqualTo("planted");
            });
    assertThat(firstMove(other).join().version()).isEqualTo(1);
  }

  @Test
  void soDoesAStepThatTheTableTakesByItself() {
    Table table = open();
    faults = 1;
    time.advance(Duration.ofSeconds(2));
    assertThat(table.snapshot().state()).isEqualTo(TableSnapshot.State.HALTED);
  }

  @Test
  void aTableThatCannotEvenEndGivesUpItsPlaceAndRefusesAll() {
    Table table = open();
    faults = Integer.MAX_VALUE;
    assertThat(refusal(firstMove(table)).code()).isEqualTo(Code.UNAVAILABLE);
    assertThat(refusal(table.send(new TableCommand.Abort(table.id()))).code())
        .isEqualTo(Code.UNAVAILABLE);
    time.advance(Duration.ofSeconds(2));
    assertThat(tables.liveCount()).isZero();
    assertThat(log.list).hasSize(2);
  }
}
