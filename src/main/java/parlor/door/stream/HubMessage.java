package parlor.door.stream;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import parlor.door.stream.frame.Frame;

/** What the {@link Broadcaster} hands to hubs. */
sealed interface HubMessage {
  /**
   * The frames of one change at one table.
   *
   * @param focusTopic whose followers get {@code all}
   * @param overviewTopics whose followers get {@code overview}
   * @param closes whether these are the table's last
   */
  record Burst(
      String table,
      String focusTopic,
      List<Frame> all,
      List<String> overviewTopics,
      List<Frame> overview,
      boolean closes)
      implements HubMessage {}

  /**
   * A widget flush, with the cells that have changed by topic.
   *
   * @param resting whether the cells of {@code *} were left as they were, and so must not be sent
   */
  record Widgets(
      Map<String, WidgetCells> changed, List<Introduction> introductions, boolean resting)
      implements HubMessage {}

  /** Widgets that one connection is owed whether or not they changed. */
  record Introduction(StreamWriter writer, WidgetCells cells) {}

  /** Work on one session, for whichever hub has it. */
  record Order(StreamSession session, Consumer<Hub> work) implements HubMessage {}
}
