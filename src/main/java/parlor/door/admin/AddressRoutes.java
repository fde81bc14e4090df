package parlor.door.admin;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import parlor.base.Json;
import parlor.base.Shelf;
import parlor.base.Time;
import parlor.door.net.Fields;
import parlor.door.net.Gate;
import parlor.door.net.Reply;
import parlor.door.net.Request;
import parlor.door.net.Subnet;

/** Who is connected from where, and who may not be. */
final class AddressRoutes {
  private static final int BUSIEST = 20;

  private final Gate gate;
  private final Listed blocked;

  private final Time time;

  /** The shelf holds the date of each block. */
  AddressRoutes(Gate gate, Shelf<Long> shelf, Time time) {
    this.gate = gate;
    this.time = time;
    blocked =
        new Listed(
            shelf, ranges -> gate.block(ranges.keySet().stream().map(Subnet::parse).toList()));
  }

  List<String> blocked() {
    return blocked.all();
  }

  /** The addresses with the most connections. */
  List<ObjectNode> busiest() {
    return gate.connectionsByAddress().entrySet().stream()
        .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
        .limit(BUSIEST)
        .map(one -> Json.object().put("address", one.getKey()).put("connections", one.getValue()))
        .toList();
  }

  CompletableFuture<Reply> block(Request request) {
    String range = range(request);
    return blocked
        .add(range, time.date())
        .thenApply(done -> AdminDoor.done("Blocked " + range + "."));
  }

  CompletableFuture<Reply> unblock(Request request) {
    String range = range(request);
    return blocked
        .remove(range, String::equals)
        .thenApply(done -> AdminDoor.done("Unblocked " + range + "."));
  }

  private static String range(Request request) {
    Fields body = request.body();
    try {
      return Subnet.parse(body.text("address").strip()).toString();
    } catch (IllegalArgumentException e) {
      throw body.invalid("address", "must be an IP address, or a range such as 203.0.113.0/24");
    }
  }
}
