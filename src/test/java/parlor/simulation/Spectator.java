package parlor.simulation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import parlor.account.Credentials;
import parlor.base.Code;
import parlor.base.Json;
import parlor.base.Refusal;
import parlor.door.stream.SubscriptionMode;
import parlor.game.Viewer;
import parlor.match.Ids;
import parlor.match.Match;
import parlor.match.Outcome;
import parlor.match.Views;
import parlor.table.message.TableSnapshot;

/** Follows the overview of all tables, and some in focus, over the event stream. */
final class Spectator extends Actor {
  /** A match as it has been shown since its last snapshot. */
  private static final class Picture {
    final List<JsonNode> events = new ArrayList<>();
    long match;
    int head;
    JsonNode view;
    JsonNode end;
  }

  private final Map<String, Picture> byTable = new TreeMap<>();
  private final List<Picture> pictures = new ArrayList<>();
  private final Set<Long> asked = new HashSet<>();
  private String session;
  private long lastId;
  private boolean greeted;

  Spectator(World world) {
    super(world);
  }

  @Override
  FakeSocket connect() {
    Node node = world.node;
    String lastEventId = session == null ? null : session + ":" + lastId;
    return node.connect(socket -> node.streams.open(socket, lastEventId, Credentials.NOBODY));
  }

  @Override
  void act() {
    if (session == null || world.calm) {
      return;
    }
    List<TableSnapshot> tables = world.node.play.tables().toList();
    if (!greeted) {
      greeted = true;
      subscribe("*", SubscriptionMode.OVERVIEW);
    } else if (!tables.isEmpty() && world.chance(4)) {
      long table = world.pick(tables).table();
      if (asked.add(table) || world.chance(10)) {
        subscribe(Ids.table(table), SubscriptionMode.FOCUS);
      }
    }
  }

  private void subscribe(String table, SubscriptionMode mode) {
    try {
      world.node.streams.requests().subscribe(session, table, mode, Credentials.NOBODY);
    } catch (Refusal gone) {
      Audit.same(gone.code(), Code.NOT_FOUND, "a lost session or table is not found");
    }
  }

  @Override
  void received(String text) {
    if (text.startsWith(":")) {
      return;
    }
    JsonNode frame = Json.object(text.substring(text.indexOf("data: ") + "data: ".length()));
    JsonNode body = frame.path("body");
    String type = frame.path("t").asText();
    if (frame.has("id")) {
      Audit.same(
          frame.path("id").asLong(), ++lastId, "a spectator's picture has no gap and no repeat");
    }
    if (type.equals("hello") || type.equals("overflow")) {
      world.audit.count(type.equals("hello") ? "hellos" : "overflows");
      startAfresh(body.path("session").textValue());
      body.path("tables").forEach(table -> visible(table.path("id"), table.path("match")));
      return;
    }
    Match match = visible(frame.path("table"), frame.path("match"));
    world.audit.noSecrets(match, Viewer.NO_SEAT, null, body);
    Picture picture = byTable.get(frame.path("table").asText());
    if (type.equals("snapshot") || type.equals("rewind")) {
      pictures.removeIf(old -> old.match == match.id());
      picture = new Picture();
      picture.match = match.id();
      picture.head = body.path("head").asInt();
      picture.view = body.path("view");
      pictures.add(picture);
      byTable.put(frame.path("table").asText(), picture);
    } else if (type.equals("event")) {
      Audit.check(picture != null, "a spectator's picture begins with a snapshot");
      picture.events.add(body.path("event"));
    } else if (type.equals("match_end") && picture != null && picture.match == match.id()) {
      Audit.check(picture.end == null, "a match has one result");
      picture.end = body;
    }
  }

  private void startAfresh(String newSession) {
    session = newSession;
    lastId = 0;
    greeted = false;
    asked.clear();
    byTable.clear();
    pictures.removeIf(picture -> picture.end == null);
  }

  private Match visible(JsonNode table, JsonNode number) {
    Match match =
        world.disk.matches.values().stream()
            .filter(stored -> Ids.table(stored.header().table()).equals(table.asText()))
            .filter(stored -> stored.header().number() == number.asInt())
            .findAny()
            .orElse(null);
    Audit.check(match != null, "what is shown is durable");
    Audit.check(!match.plan().isPrivate(), "no viewer is sent what it may not know");
    return match;
  }

  @Override
  public void checkPictures() {
    String promise = "a spectator's picture equals the log's";
    for (Picture picture : pictures) {
      Match stored = world.disk.matches.get(picture.match);
      Viewer viewer = stored.plan().isAllHouse() ? Viewer.OMNISCIENT : Viewer.PUBLIC;
      List<ObjectNode> events =
          stored.eventsAfter(picture.head).stream().map(event -> event.json(viewer)).toList();
      Audit.same(picture.events.toString(), events.toString(), promise);
      List<String> ofTheEnd = List.of("over", "draw", "winner", "phase", "players");
      Audit.same(
          picture.view.<ObjectNode>deepCopy().without(ofTheEnd).toString(),
          Views.at(stored, picture.head, viewer).without(ofTheEnd).toString(),
          promise);
      Audit.same(
          picture.end == null ? null : picture.end.path("head").asText(),
          stored.outcome().map(Outcome::head).orElse(null),
          promise);
      world.audit.count("spectators' pictures");
    }
  }
}
