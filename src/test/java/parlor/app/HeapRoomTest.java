package parlor.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import parlor.app.GcMonitor.Usage;
import parlor.base.Heap;
import parlor.testing.ManualTime;

class HeapRoomTest {
  private final ManualTime time = new ManualTime();
  private List<Usage> collections = List.of();
  private final HeapRoom room = new HeapRoom(time, () -> collections);

  /** As shares of the heap. */
  private final List<Double> shed = new ArrayList<>();

  @BeforeEach
  void listen() {
    room.onOverfull(bytes -> shed.add((double) bytes / Heap.BYTES));
  }

  private void collect(Usage usage) {
    collections = List.of(usage);
    time.advance(HeapRoom.POLL_INTERVAL);
    collections = List.of();
  }

  private void full(double share) {
    collect(new Usage(true, share, share));
  }

  private void young(int times, double share) {
    for (int done = 0; done < times; done++) {
      collect(new Usage(false, share, share));
    }
  }

  @Test
  void oneFullCollectionDecides() {
    assertThat(room.isEnough()).isTrue();
    full(0.69);
    assertThat(room.isEnough()).isTrue();
    full(0.71);
    assertThat(room.isEnough()).isFalse();
    full(0.69);
    assertThat(room.isEnough()).isTrue();
    assertThat(shed).isEmpty();
  }

  @Test
  void garbageThatG1ClearsInTimeRefusesNothing() {
    for (int cycle = 0; cycle < 3; cycle++) {
      young(HeapRoom.HIGH_COLLECTIONS - 1, 0.97);
      assertThat(room.isEnough()).isTrue();
      young(100, 0.84);
      assertThat(room.isEnough()).isTrue();
    }
  }

  @Test
  void whatG1CannotClearRefusesButAbortsNothing() {
    young(HeapRoom.HIGH_COLLECTIONS, 0.97);
    assertThat(room.isEnough()).isFalse();
    young(100, 0.97);
    assertThat(shed).isEmpty();
  }

  @Test
  void anyCollectionCanShowRoom() {
    full(0.75);
    young(1, 0.72);
    assertThat(room.isEnough()).isFalse();
    young(1, 0.6);
    assertThat(room.isEnough()).isTrue();
  }

  @Test
  void withNoMoreCollectionsTheRefusalEndsUntilTheNext() {
    full(0.9);
    time.advance(HeapRoom.VALIDITY.minusMillis(1));
    assertThat(room.isEnough()).isFalse();
    time.advance(HeapRoom.POLL_INTERVAL);
    assertThat(room.isEnough()).isTrue();
    young(1, 0.9);
    assertThat(room.isEnough()).isFalse();
  }

  @Test
  void collectionsThatStayHighProlongIt() {
    full(0.9);
    for (int round = 0; round < 5; round++) {
      time.advance(HeapRoom.VALIDITY.dividedBy(2));
      assertThat(room.isEnough()).isFalse();
      young(1, 0.9);
    }
  }

  @Test
  void collectionsThatMayHaveLeftGarbageDoNot() {
    full(0.75);
    time.advance(HeapRoom.VALIDITY.dividedBy(2));
    young(100, 0.8);
    time.advance(HeapRoom.VALIDITY.dividedBy(2));
    assertThat(room.isEnough()).isTrue();
  }

  @Test
  void matchesAreAbortedOnlyForWhatIsSurelyAlive() {
    full(0.84);
    assertThat(shed).isEmpty();
    full(0.9);
    assertThat(shed).hasSize(1);
    assertThat(shed.get(0)).isCloseTo(0.1, within(0.001));
  }

  @Test
  void serialsFullOldGenerationRefusesButAbortsNothing() {
    collect(new Usage(true, 1, 0.7));
    assertThat(room.isEnough()).isFalse();
    assertThat(shed).isEmpty();
  }

  @Test
  void moreAreAbortedOnlyAfterARiseOrOnceTheFirstHaveLeftMemory() {
    full(0.87);
    full(0.88);
    assertThat(shed).hasSize(1);
    full(0.93);
    assertThat(shed).hasSize(2);
    time.advance(HeapRoom.VALIDITY);
    assertThat(shed).as("an old figure aborts nothing").hasSize(2);
    full(0.87);
    assertThat(shed).hasSize(3);
  }
}
