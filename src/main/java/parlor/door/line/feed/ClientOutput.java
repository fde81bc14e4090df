package parlor.door.line.feed;

import java.util.Iterator;
import java.util.List;
import java.util.Set;
import parlor.door.line.wire.Feature;
import parlor.door.line.wire.LineEncoder;
import parlor.door.line.wire.Notice;
import parlor.net.socket.Connection;
import parlor.net.socket.Outbox;

/** Where one connection's lines go, and which features shape them. For the connection's loop. */
public final class ClientOutput {
  private final Connection connection;
  private final Outbox outbox;
  private final String baseUrl;
  private Set<Feature> features = Set.of();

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

  void send(byte[] line) {
    outbox.add(line);
  }

  void sendAll(Iterator<byte[]> run) {
    outbox.addAll(run);
  }

  void send(Notice notice) {
    if (connection.isBackedUp()) {
      outbox.replace(notice.key(), notice.line());
    } else {
      outbox.add(notice.line());
      show(notice.text());
    }
  }

  /** Sends lines for a person, if the client asked for such. */
  public void show(List<String> text) {
    if (has(Feature.TEXT)) {
      text.forEach(line -> outbox.add(LineEncoder.text(line)));
    }
  }
}
