package parlor.match;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.UncheckedIOException;
import java.lang.ref.WeakReference;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import parlor.base.Json;
import parlor.game.Event;
import parlor.game.Input;

class EncodedEntryTest {
  private static Entry step() {
    String fields = "{\"say\": \"Zoë 😀 ]}\", \"deep\": [[1.5, null]]}";
    Event event = Event.open("said", 1, Json.object(fields), "{1} speaks");
    return new Entry.Stepped(
        new Input.Act(1, Json.object(fields)),
        7,
        List.of(event),
        new Entry.Timing(3, 4L, null, null));
  }

  @Test
  void aListSplitsIntoTheBytesThatItWasJoinedFrom() {
    List<Entry> entries = List.of(new Entry.Started(5), step(), new Entry.Restarted(), step());
    byte[] list = EncodedEntry.join(entries.stream().map(EncodedEntry::of).toList());
    assertThat(list).isEqualTo(Json.bytes(entries.toArray(Entry[]::new)));
    assertThat(EncodedEntry.split(list)).map(EncodedEntry::entry).isEqualTo(entries);
    assertThat(EncodedEntry.join(EncodedEntry.split(list))).isEqualTo(list);
  }

  @Test
  void itLetsGoOfItsEntryAndDecodesItAgain() {
    EncodedEntry encoded = EncodedEntry.of(step());
    WeakReference<Entry> first = new WeakReference<>(encoded.entry());
    await()
        .until(
            () -> {
              System.gc();
              return first.get() == null;
            });
    assertThat(encoded.entry()).isEqualTo(step());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "{}", "[", "[null]", "[{\"entry\": \"restarted\"}", "[{\"entry\": 1}]"})
  void whatIsNoListOfEntriesIsDamaged(String json) {
    assertThatThrownBy(() -> EncodedEntry.split(json.getBytes(UTF_8)).forEach(EncodedEntry::entry))
        .isInstanceOf(UncheckedIOException.class);
  }

  @Test
  void compressedEntriesReadAsBeforeAlsoAfterACollection() {
    List<Entry> entries =
        List.of(new Entry.Started(5), step(), step(), step(), step(), new Entry.Restarted());
    List<EncodedEntry> log = entries.stream().map(EncodedEntry::of).toList();
    byte[] before = EncodedEntry.join(log);
    assertThat(EncodedEntry.compress(log.subList(0, 5))).isLessThan(before.length / 2);
    WeakReference<byte[]> text = new WeakReference<>(log.get(1).json(new LogReader()));
    await()
        .until(
            () -> {
              System.gc();
              return text.get() == null;
            });
    assertThat(log).map(EncodedEntry::entry).isEqualTo(entries);
    assertThat(EncodedEntry.join(log)).isEqualTo(before);
  }
}
