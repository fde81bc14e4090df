package parlor.simulation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import parlor.account.Credentials;
import parlor.base.Code;
import parlor.base.Json;
import parlor.base.Refusal;
import parlor.game.Viewer;
import parlor.match.Match;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.match.TimeControl;
import parlor.play.Seat;
import parlor.table.message.SeatId;
import parlor.table.message.TableCommand;
import parlor.table.message.TableSnapshot;

/**
 * Plays from a bot's game stream: against the house, at public and private tables and in series, or
 * else the matches that tournaments and the ladder give it.
 */
final class BotPlayer extends Actor {
  private final Player self;
  private final boolean opensTables;
  private final List<JsonNode> picture = new ArrayList<>();
  private final StringBuilder unread = new StringBuilder();
  private Match following;
  private Node opening;
  private Long asked;
  private long version;
  private boolean ended;

  BotPlayer(World world, Player self, boolean opensTables) {
    super(world);
    this.self = self;
    this.opensTables = opensTables;
  }

  private int seat() {
    return following.seats().indexOf(self);
  }

  private boolean isDiceChess() {
    return world.game.info().id().equals("dicechess");
  }

  @Override
  FakeSocket connect() {
    Node node = world.node;
    if (ended) {
      checkPictures();
      ended = false;
      following = null;
    }
    Credentials own = Credentials.ofPlayer(self.id());
    List<TableSnapshot> tables = node.play.tablesOf(own);
    if (following == null) {
      following =
          tables.stream().map(TableSnapshot::match).filter(Match::isLive).findAny().orElse(null);
    }
    if (following == null) {
      if (opensTables && tables.isEmpty() && !node.equals(opening) && !world.calm) {
        opening = node;
        node.play.open(plan(), "sim").whenComplete((table, failure) -> opening = null);
      }
      return null;
    }
    int seat = seat();
    long id = following.id();
    asked = null;
    unread.setLength(0);
    return node.connect(
        socket ->
            node.play
                .find(id, own)
                .thenAcceptAsync(
                    found ->
                        node.botStreams.followGame(socket, new Seat(found.orElseThrow(), seat)),
                    socket.loop()));
  }

  private Plan plan() {
    List<Player> seats = new ArrayList<>(List.of(self));
    seats.addAll(Collections.nCopies(world.game.info().minSeats() - 1, Player.house("random")));
    Plan plan =
        Plan.of(
                world.game.info().id(),
                seats,
                TimeControl.fischer(Duration.ofSeconds(20), Duration.ofSeconds(1)))
            .asSeries(world.chance(3) ? 3 : 1);
    return world.chance(4) ? plan.asPrivate() : plan;
  }

  @Override
  void received(String piece) {
    unread.append(piece);
    if (piece.endsWith("\n")) {
      String line = unread.toString();
      unread.setLength(0);
      if (!line.isBlank()) {
        received(Json.object(line).properties().iterator().next());
      }
    }
  }

  private void received(Map.Entry<String, JsonNode> line) {
    JsonNode body = line.getValue();
    Match stored = world.audit.shown(following.id());
    long v = body.path("v").asLong();
    Audit.check(v <= stored.version(), "what is shown is durable");
    world.audit.noSecrets(stored, seat(), Json.tree(seat()), body);
    switch (line.getKey()) {
      case "Snapshot" -> {
        picture.clear();
        body.path("history").forEach(this::add);
        JsonNode state = body.path("state");
        if (state.hasNonNull("decision")) {
          asked = state.at("/decision/v").asLong();
        } else if (state.path("dicePending").asBoolean() && isOwn(state.path("activeSeat"))) {
          asked = v;
        }
      }
      case "EventHappened" -> add(body.path("event"));
      case "TurnPlayed" -> add(body);
      case "DecisionAsked" -> asked = v;
      case "DiceRolled" -> asked = isOwn(body.path("seat")) ? v : null;
      case "GameEnded" -> ended = true;
      default -> {}
    }
    if (List.of("EventHappened", "TurnPlayed", "DiceRolled").contains(line.getKey())) {
      Audit.same(v, version + 1, "a bot's picture has no gap and no overlap");
    }
    version = Math.max(v, line.getKey().equals("Snapshot") ? 0 : version);
  }

  private boolean isOwn(JsonNode colour) {
    return colour.asText().equals(seat() == 0 ? "White" : "Black");
  }

  private void add(JsonNode event) {
    picture.add(isDiceChess() ? event.path("moves") : event);
  }

  @Override
  void act() {
    if (world.node.play.ofMatch(following.id()).isEmpty() || asked == null || world.calm) {
      return;
    }
    if (!opensTables && world.chance(12)) {
      world.node.play.send(new TableCommand.Forfeit(SeatId.of(following, seat())));
    }
    Long quoted = asked;
    asked = null;
    world.moves.choose(following.id(), seat()).ifPresent(action -> send(action, quoted));
  }

  private void send(ObjectNode action, Long quoted) {
    long match = following.id();
    for (int copies = world.chance(5) ? 2 : 1; copies > 0; copies--) {
      world.moves.sent(action);
      world
          .node
          .play
          .send(new TableCommand.Act(SeatId.of(following, seat()), action, quoted))
          .whenComplete(
              (receipt, failure) ->
                  world.later(
                      () -> {
                        if (failure == null) {
                          world.moves.acknowledged(action);
                          return;
                        }
                        world.moves.refused(action);
                        if (Refusal.of(failure).code() == Code.UNAVAILABLE && asked == null) {
                          asked = following != null && following.id() == match ? quoted : null;
                        }
                      }));
    }
  }

  @Override
  public void checkPictures() {
    if (following == null) {
      return;
    }
    Match stored = world.disk.matches.get(following.id());
    Stream<JsonNode> events = stored.eventsAfter(0).stream().map(e -> e.json(Viewer.at(seat())));
    if (isDiceChess()) {
      events = events.filter(event -> event.has("action")).map(event -> event.at("/action/moves"));
    }
    Audit.same(picture.toString(), events.toList().toString(), "a bot's picture equals the log's");
    Audit.same(ended, stored.isOver(), "a bot's picture shows the end");
    world.audit.count("bots' pictures");
  }
}
