package parlor.simulation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import parlor.base.Json;
import parlor.base.Tokens;
import parlor.game.Event;
import parlor.game.Reason;
import parlor.match.EncodedEntry;
import parlor.match.Match;
import parlor.match.MatchEvent;
import parlor.match.Outcome;

/** Plays over the line protocol: in the lobby, against the house and in tournaments. */
final class LinePlayer extends Actor {
  private static final Pattern LINE =
      Pattern.compile(
          "(?:RES (\\d+) (?:OK|ERR (?:FATAL )?(\\w+))|EVT (?:m(\\d+) )?(\\S+))(?: (.*))?\r\n");

  /** A match as this player has been told it. */
  private static final class Picture {
    final List<String> actions = new ArrayList<>();
    int seat;
    String result;
    Long askedSeq;

    /** Those that came between its result and the player. */
    int crashes;
  }

  private final String firstName;
  private final boolean isGuest;
  private final Map<Long, Picture> pictures = new TreeMap<>();
  private final Queue<Map.Entry<Integer, Consumer<String>>> awaited = new ArrayDeque<>();

  /** What was read after this side's FIN, which the server rightly counts as missed. */
  private final Set<Long> readWhileClosing = new HashSet<>();

  private String name;
  private LineEntrant entrant;
  private boolean expiredBeforeCrash;
  private JsonNode lastAnswer;
  private String sessionToken;
  private long lastSeq;
  private int requests;
  private int unansweredLogins;
  private boolean loggedIn;
  private boolean inLobby;
  private boolean closing;
  private FakeSocket lastSocket;

  /** It sent FIN and went before reading to the end, so only {@code after} can say what it saw. */
  private boolean leftUnread;

  /** One who is no guest has an account, whose token is its name. */
  LinePlayer(World world, String name, boolean isGuest) {
    super(world);
    this.name = name;
    this.isGuest = isGuest;
    firstName = name;
  }

  @Override
  public void serverCrashed() {
    super.serverCrashed();
    unansweredLogins = 0;
    pictures.forEach(
        (id, picture) -> picture.crashes += world.disk.matches.get(id).isOver() ? 1 : 0);
    if (sessionToken != null) {
      entrant.serverCrashed();
      expiredBeforeCrash =
          world.disk.collection(Node.EXPIRED_TOKENS).containsKey(Tokens.hash(sessionToken));
    }
  }

  @Override
  FakeSocket connect() {
    leftUnread |= closing && !lastSocket.isAtEnd();
    socket = world.node.connectLine();
    lastSocket = socket;
    awaited.clear();
    loggedIn = false;
    inLobby = false;
    closing = false;
    // Options bring views, which might leak, but they are slow; Dice Chess has nothing to leak.
    boolean withViews = world.chance(4) && !world.game.info().id().equals("dicechess");
    String options = withViews ? ", \"options\"" : "";
    request("session.hello {\"version\": 1, \"features\": [\"seq\"" + options + "]}", error -> {});
    return socket;
  }

  private void request(String line, Consumer<String> onAnswer) {
    awaited.add(Map.entry(++requests, onAnswer));
    socket.send("REQ " + requests + " " + line);
  }

  @Override
  void act() {
    if (!awaited.isEmpty() || closing) {
      return;
    }
    List<Long> playing =
        pictures.keySet().stream().filter(id -> pictures.get(id).result == null).toList();
    if (!loggedIn) {
      logIn();
    } else if (world.chance(90)) {
      closing = true;
      socket.sendEnd();
    } else if (world.chance(3) && entrant.joinOrLeave(this::request)) {
      inLobby = false;
    } else if (!playing.isEmpty()) {
      long match = world.pick(playing);
      play(match, pictures.get(match));
    } else if (!inLobby && world.chance(world.competes ? 20 : 3)) {
      findMatch("{\"game\": \"" + world.game.info().id() + "\"");
    }
  }

  private void logIn() {
    if (sessionToken == null) {
      // A guest who logs in again is someone else, whose old name may still be taken.
      name = isGuest ? firstName + "x" + requests : firstName;
      unansweredLogins++;
      request(
          "session.login {\"" + (isGuest ? "player" : "account_token") + "\": \"" + name + "\"}",
          error -> {
            loggedIn = error == null;
            unansweredLogins--;
            sessionToken = lastAnswer.path("session_token").textValue();
            entrant = loggedIn ? new LineEntrant(world, name, this::told) : null;
          });
      return;
    }
    String after = (lastSeq > 0 && world.chance(2)) || leftUnread ? ", \"after\": " + lastSeq : "";
    request(
        "session.reconnect {\"session_token\": \"" + sessionToken + "\"" + after + "}",
        error -> {
          world.audit.count(error == null ? "reconnects" : "expired sessions");
          loggedIn = error == null;
          leftUnread = false;
          if (error != null) {
            checkLostSession(error);
            entrant = null;
            sessionToken = null;
            lastSeq = 0;
            pictures.values().removeIf(picture -> picture.result == null);
          }
          expiredBeforeCrash = false;
        });
  }

  private void checkLostSession(String error) {
    // A login that it gave up on may be served late, and then takes the session over.
    if (error.equals("AUTH_FAILED") && unansweredLogins > 0 && !isGuest) {
      unansweredLogins--;
      return;
    }
    Audit.same(error, "SESSION_EXPIRED", "a session is kept, or known to have expired");
    entrant.sessionExpired();
    if (expiredBeforeCrash) {
      world.audit.count("expiries heard across a crash");
    }
  }

  private void findMatch(String game) {
    if (world.chance(5)) {
      request("lobby.play " + game + ", \"against\": \"house/random\"}", error -> {});
    } else {
      request("lobby.subscribe " + game + "}", error -> {});
      request("lobby.ready", error -> inLobby = error == null);
    }
  }

  private void play(long match, Picture picture) {
    if (world.chance(150)) {
      request("m" + match + " game.forfeit", error -> {});
    } else if (world.chance(25)) {
      request(
          "m" + match + " game.undo",
          error -> world.audit.count(error == null ? "undos" : "no undo"));
    } else if (picture.askedSeq != null && !world.calm) {
      world.moves.choose(match, picture.seat).ifPresent(action -> send(match, picture, action));
    }
  }

  private void send(long match, Picture picture, ObjectNode action) {
    Long seq = picture.askedSeq;
    picture.askedSeq = null;
    for (int copies = world.chance(5) ? 2 : 1; copies > 0; copies--) {
      world.moves.sent(action);
      request(
          "m" + match + " game.action " + action.put("seq", seq),
          error -> {
            if (error == null) {
              world.moves.acknowledged(action);
              return;
            }
            world.moves.refused(action);
            if (error.equals("UNAVAILABLE") && picture.askedSeq == null) {
              picture.askedSeq = seq;
            }
          });
    }
  }

  @Override
  void received(String frame) {
    if (frame.startsWith("# ")) {
      return;
    }
    Matcher line = LINE.matcher(frame);
    Audit.check(line.matches(), "every line is well formed");
    ObjectNode data = line.group(5) == null ? Json.object() : Json.object(line.group(5));
    if (line.group(1) != null) {
      Map.Entry<Integer, Consumer<String>> request = awaited.poll();
      Audit.same(
          line.group(1), request == null ? null : "" + request.getKey(), "answers come in order");
      lastAnswer = data;
      request.getValue().accept(line.group(2));
    } else if (line.group(3) != null) {
      told(world.audit.shown(Long.parseLong(line.group(3))), line.group(4), data);
    } else if (line.group(4).startsWith("tournament.")) {
      entrant.received(line.group(4), data);
    }
  }

  private LineEntrant.Told told(long match) {
    if (!pictures.containsKey(match)) {
      return LineEntrant.Told.NOTHING;
    }
    return pictures.get(match).result == null
        ? LineEntrant.Told.ITS_START
        : LineEntrant.Told.ITS_RESULT;
  }

  private void told(Match match, String event, ObjectNode data) {
    lastSeq = data.path("seq").asLong();
    if (pictures.containsKey(match.id())
        && pictures.get(match.id()).result != null
        && !event.equals("game.result")) {
      // The server cannot always know that a result arrived, and then tells the match again.
      return;
    }
    if (event.equals("game.match_started")) {
      pictures.computeIfAbsent(match.id(), id -> new Picture()).actions.clear();
      pictures.get(match.id()).seat = data.path("seat").asInt();
      readWhileClosing.clear();
      inLobby = false;
    }
    Picture picture = pictures.get(match.id());
    Audit.check(picture != null, "a client's picture has a beginning");
    world.audit.noSecrets(match, picture.seat, TextNode.valueOf(name), data);
    if (event.equals("game.action")) {
      if (!readWhileClosing.contains(lastSeq)) {
        picture.actions.add(describe(data.path("player").asText(), data));
      }
      if (closing) {
        readWhileClosing.add(lastSeq);
      }
    } else if (event.equals("game.your_turn") || data.path("type").asText().equals("place_ships")) {
      picture.askedSeq = lastSeq;
    } else if (event.equals("game.match_restarted")) {
      world.audit.count("restarts");
    } else if (event.equals("game.result")) {
      String result = data.path("result").asText() + " " + data.path("reason").asText();
      Audit.check(
          picture.result == null || picture.result.equals(result), "a match has one result");
      if (picture.result == null && picture.crashes > 0) {
        world.audit.count(
            "results heard across " + (picture.crashes == 1 ? "a crash" : "several crashes"));
      }
      picture.result = result;
      world.audit.count("results by " + data.path("reason").asText());
    }
  }

  private static String describe(String player, JsonNode action) {
    return Stream.of("type", "move", "moves", "count", "face", "ships")
        .map(field -> action.path(field).toString())
        .collect(Collectors.joining("", player, ""));
  }

  @Override
  public void checkPictures() {
    for (Match stored : world.disk.matches.values()) {
      int seat = stored.names().indexOf(name);
      boolean isIn = seat >= 0 && stored.isLive() && !stored.out().containsKey(seat);
      Audit.check(!isIn || pictures.containsKey(stored.id()), "a player's picture has their match");
    }
    pictures.forEach((id, picture) -> check(untilOut(id, picture.seat), picture));
    entrant.checkPictures();
  }

  /** The match as it stood when it ended for this seat, or as it stands. */
  private Match untilOut(long id, int seat) {
    Match stored = world.disk.matches.get(id);
    if (!stored.out().containsKey(seat)) {
      return stored;
    }
    Iterator<EncodedEntry> entries = stored.logFrom(1).iterator();
    Match match = Match.opened(stored.game(), stored.hiddenNames(), stored.header());
    while (!match.out().containsKey(seat)) {
      match = match.with(entries.next().entry());
    }
    return match;
  }

  private void check(Match match, Picture picture) {
    String promise = "a player's picture equals the log's";
    Reason left = match.out().get(picture.seat);
    String result =
        left != null
            ? "LOSS " + left.word()
            : match.outcome().map(end -> resultOf(end, picture.seat)).orElse(null);
    Audit.same(picture.result, result, promise + " in m" + match.id() + " for " + name);
    List<String> actions =
        match.eventsAfter(0).stream()
            .map(MatchEvent::event)
            .filter(event -> event.kind().equals(Event.ACTION))
            .filter(event -> event.secret() == null || event.seat() == picture.seat)
            .map(event -> describe(match.names().get(event.seat()), event.field(Event.ACTION)))
            .toList();
    // A restart wipes the moves of a match that a player had left, and with them their resend.
    if (!world.disk.matches.get(match.id()).outAtStart().contains(picture.seat)) {
      Audit.same(picture.actions, actions, promise);
    }
    Audit.check(
        match.questionOf(picture.seat).isEmpty() || picture.askedSeq != null,
        "a player is told their turn");
    world.audit.count("players' pictures");
  }

  private static String resultOf(Outcome end, int seat) {
    String result = end.winner() == null ? "DRAW" : end.winner() == seat ? "WIN" : "LOSS";
    return result + " " + end.reason().word();
  }
}
