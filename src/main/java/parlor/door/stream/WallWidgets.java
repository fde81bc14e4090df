package parlor.door.stream;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parlor.base.concurrent.Mailbox;
import parlor.door.stream.frame.Frames;
import parlor.match.Match;
import parlor.play.PlayService;
import parlor.table.message.TableSnapshot;

/**
 * The widgets. A move only marks its table; at each flush the wall encodes every marked table once,
 * on a mailbox of its own. While all who follow {@code *} have stopped reading, it rests, and their
 * tables stay marked. Its methods are for any thread.
 */
final class WallWidgets {
  /** A table's widget as a whole frame, and who may have it. */
  @SuppressWarnings("ArrayRecordComponent")
  record Widget(byte[] frame, List<String> topics) {}

  /** Holds one table's latest widget. Cells are used again, which keeps their slots few. */
  static final class Cell {
    private final int slot;
    private volatile @Nullable Widget widget;
    private long shownMatch;
    private int shownEntries;

    private Cell(int slot) {
      this.slot = slot;
    }

    int slot() {
      return slot;
    }

    /** {@code null} once the table has closed. */
    @Nullable Widget widget() {
      return widget;
    }
  }

  private final PlayService play;
  private final Broadcaster broadcaster;
  private final Executor mailbox;
  private final Set<Long> marked = ConcurrentHashMap.newKeySet();
  private final Map<StreamWriter, Set<String>> newcomers = new LinkedHashMap<>();

  // Under the wall's lock, so that no widget appears after its table has closed.
  private final Map<Long, Cell> cells = new HashMap<>();
  private final Queue<Cell> spare = new ArrayDeque<>();

  WallWidgets(PlayService play, Broadcaster broadcaster, Executor executor) {
    this.play = play;
    this.broadcaster = broadcaster;
    mailbox = new Mailbox(executor);
  }

  void changed(long table) {
    marked.add(table);
  }

  /** Has every widget encoded again, though its match has not changed. */
  synchronized void redraw() {
    cells.values().forEach(cell -> cell.shownEntries = 0);
    marked.addAll(cells.keySet());
  }

  synchronized void closed(long table) {
    marked.remove(table);
    Cell cell = cells.remove(table);
    if (cell != null) {
      cell.widget = null;
      spare.add(cell);
    }
  }

  /** At the next flush this connection is owed the widget of every table in these topics. */
  void introduce(StreamWriter writer, Collection<String> topics) {
    mailbox.execute(
        () -> newcomers.computeIfAbsent(writer, unused -> new TreeSet<>()).addAll(topics));
  }

  void flush() {
    mailbox.execute(this::publish);
  }

  private void publish() {
    List<Cell> changed = new ArrayList<>();
    boolean resting = broadcaster.isWallStalled();
    Stream<Long> wanted = marked.stream().filter(table -> !resting || isFollowedByName(table));
    for (long table : wanted.sorted().toList()) {
      marked.remove(table);
      refresh(table, changed);
    }
    Map<String, WidgetCells> byTopic = new HashMap<>();
    List<HubMessage.Introduction> introductions = new ArrayList<>();
    newcomers.forEach(
        (writer, topics) -> {
          for (String topic : topics) {
            WidgetCells current =
                byTopic.computeIfAbsent(topic, unused -> new WidgetCells(cellsOf(topic, changed)));
            introductions.add(new HubMessage.Introduction(writer, current));
          }
        });
    newcomers.clear();
    if (!broadcaster.isIdle()) {
      broadcaster.publish(new HubMessage.Widgets(byFollowedTopic(changed), introductions, resting));
    }
  }

  private boolean isFollowedByName(long table) {
    return play.table(table).stream()
        .flatMap(now -> Topics.overviewOf(now.match()).stream())
        .anyMatch(topic -> !topic.equals(Topics.ALL_PUBLIC) && broadcaster.isFollowed(topic));
  }

  private Map<String, WidgetCells> byFollowedTopic(List<Cell> changed) {
    Map<String, List<Cell>> lists = new LinkedHashMap<>();
    for (Cell cell : changed) {
      Widget widget = cell.widget;
      for (String topic : widget == null ? List.<String>of() : widget.topics()) {
        if (broadcaster.isFollowed(topic)) {
          lists.computeIfAbsent(topic, unused -> new ArrayList<>()).add(cell);
        }
      }
    }
    Map<String, WidgetCells> byTopic = new LinkedHashMap<>();
    lists.forEach((topic, list) -> byTopic.put(topic, new WidgetCells(list)));
    return byTopic;
  }

  private List<Cell> cellsOf(String topic, List<Cell> changed) {
    return Topics.tablesOf(topic, play)
        .flatMap(now -> Stream.ofNullable(refresh(now.table(), changed)))
        .toList();
  }

  /** Brings a table's cell up to date, and notes it if it differs. A closed table has none. */
  private synchronized @Nullable Cell refresh(long table, List<Cell> changed) {
    TableSnapshot now = play.table(table).orElse(null);
    if (now == null) {
      return null;
    }
    Cell cell = cells.get(table);
    if (cell == null) {
      cell = spare.isEmpty() ? new Cell(cells.size()) : spare.remove();
      cells.put(table, cell);
    }
    Match match = now.match();
    if (cell.shownMatch != match.id() || cell.shownEntries != match.logLength()) {
      cell.shownMatch = match.id();
      cell.shownEntries = match.logLength();
      Widget old = cell.widget;
      byte[] frame = Frames.widget(now);
      if (old == null || !Arrays.equals(old.frame(), frame)) {
        cell.widget = new Widget(frame, Topics.overviewOf(match));
        changed.add(cell);
      }
    }
    return cell;
  }
}
