package parlor.door.line.feed;

import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parlor.door.line.wire.CloseReason;
import parlor.door.line.wire.Feature;
import parlor.door.line.wire.LineEncoder;
import parlor.door.line.wire.Notice;
import parlor.net.socket.Connection;
import parlor.net.socket.Outbox;
import parlor.play.Seat;

/** Where one connection's lines go, and which features shape them. For the connection's loop. */
public final class ClientOutput {
  private static final int COLUMNS = 80;

  private final Connection connection;
  private final Outbox outbox;
  private final String baseUrl;
  private Set<Feature> features = Set.of();

  /** Hears of each board that a player is shown, while the connection speaks plain words. */
  private @Nullable Consumer<Seat> onBoard;

  public ClientOutput(Connection connection, Outbox outbox, String baseUrl) {
    this.connection = connection;
    this.outbox = outbox;
    this.baseUrl = baseUrl;
  }

  /** What the links that it is given begin with. */
  String baseUrl() {
    return baseUrl;
  }

  public void setFeatures(Set<Feature> wanted) {
    features = wanted;
  }

  public boolean has(Feature feature) {
    return features.contains(feature);
  }

  /** From now on only sentences and boards are sent. */
  public void startWords(Consumer<Seat> boardListener) {
    onBoard = boardListener;
    outbox.setTooSlow(LineEncoder.plain(CloseReason.TOO_SLOW.inWords()));
  }

  public void stopWords() {
    onBoard = null;
    features = Set.of();
    outbox.setTooSlow(CloseReason.TOO_SLOW.line());
  }

  public boolean speaksWords() {
    return onBoard != null;
  }

  void showsBoard(Seat seat) {
    if (onBoard != null) {
      onBoard.accept(seat);
    }
  }

  void send(byte[] line) {
    if (!speaksWords()) {
      outbox.add(line);
    }
  }

  void sendAll(Iterator<byte[]> run) {
    if (!speaksWords()) {
      outbox.addAll(run);
    }
  }

  void send(Notice notice) {
    if (speaksWords() && connection.isBackedUp()) {
      List<byte[]> lines = notice.words().stream().flatMap(ClientOutput::plainLines).toList();
      for (int at = 0; at < lines.size(); at++) {
        outbox.replace(List.of(notice.key(), at), lines.get(at));
      }
    } else if (speaksWords()) {
      show(notice.words());
    } else if (notice.line().length == 0) {
      return;
    } else if (connection.isBackedUp()) {
      outbox.replace(notice.key(), notice.line());
    } else {
      outbox.add(notice.line());
      show(notice.text());
    }
  }

  /** Sends lines for a person, if the client asked for such. */
  public void show(List<String> text) {
    if (speaksWords()) {
      text.stream().flatMap(ClientOutput::plainLines).forEach(outbox::add);
    } else if (has(Feature.TEXT)) {
      text.forEach(line -> outbox.add(LineEncoder.text(line)));
    }
  }

  private static Stream<byte[]> plainLines(String text) {
    return (text.length() < COLUMNS ? List.of(text) : TextScreen.wrapped(text))
        .stream().map(LineEncoder::plain);
  }
}
