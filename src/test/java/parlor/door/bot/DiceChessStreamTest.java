package parlor.door.bot;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import parlor.base.Json;
import parlor.match.Ids;
import parlor.testing.BotClient;
import parlor.testing.BotFeed;
import parlor.testing.HttpSeat;

/** The messages of a Dice Chess game. */
class DiceChessStreamTest extends BotCase {
  private static final String KING_IN_REACH = "4k3/8/8/8/8/8/8/K3R3 w - - 0 9 RRR";

  /** The turns that a stream tells of: those of its snapshot, then those of its lines. */
  private static ArrayNode transcript(List<BotFeed.Message> lines) {
    JsonNode snapshot = lines.get(0).body();
    ArrayNode turns = snapshot.get("history").deepCopy();
    JsonNode dice = null;
    for (int i = 1; i < lines.size(); i++) {
      BotFeed.Message line = lines.get(i);
      assertThat(line.v()).isEqualTo(snapshot.get("v").asLong() + i);
      if (line.name().equals("DiceRolled")) {
        dice = line.body().get("dice");
      } else if (line.name().equals("TurnPlayed")) {
        turns.add(
            line.body()
                .<ObjectNode>deepCopy()
                .<ObjectNode>set("dice", dice)
                .<ObjectNode>without("v"));
      }
    }
    return turns;
  }

  @Test
  void theFirstSnapshotComesBeforeAnyRoll() {
    Pair game = pair();
    try (BotFeed feed = game.black().follow(game.id())) {
      JsonNode snapshot = feed.expect("Snapshot");
      assertHas(snapshot, "{'v':0,'history':[]}");
      assertHas(
          snapshot.get("state"),
          """
          {'version':0,'dfen':'%s','activeSeat':'White','dicePending':false,'status':{'Active':{}},
           'timeControl':{'Unlimited':{}},'clocks':null,'seed':null,'clientSeeds':null,
           'legalMoves':null,'seat':'Black','players':{'white':{'kind':'Bot','name':'anon %s'},
           'black':{'kind':'Bot','name':'anon %s'}}}"""
              .formatted(START, game.white().name(), game.black().name()));
      assertThat(snapshot.get("state")).isEqualTo(game.black().state(game.id()));
      assertThat(http().get("/games/" + game.id() + "/moves").expect(200))
          .isEqualTo(
              json("{'version':0,'dfen':'" + START + "','dicePending':false,'legalMoves':{}}"));
      assertHas(
          game.white().move(game.id(), List.of("e2e4")).expect(409), "{'reason':'not your turn'}");
    }
  }

  @Test
  void aStreamOpenedAtAnyMomentIsExactlyTheGame() {
    Pair game = pair();
    BotFeed whole = game.black().follow(game.id());
    CompletableFuture<List<BotFeed.Message>> all =
        CompletableFuture.supplyAsync(whole::rest, task -> new Thread(task).start());
    List<List<BotFeed.Message>> pieces = new ArrayList<>();
    game.seeded();
    for (int turn = 0; game.state().at("/status").has("Active"); turn++) {
      BotClient mover = game.mover();
      List<String> moves = game.anyTurn(random);
      CompletableFuture<JsonNode> racing =
          CompletableFuture.supplyAsync(
              () -> mover.move(game.id(), moves).expect(200), task -> new Thread(task).start());
      if (turn % 2 == 0) {
        racing.join();
      }
      try (BotFeed feed = game.white().follow(game.id())) {
        racing.join();
        long now = game.state().get("version").asLong();
        List<BotFeed.Message> piece = new ArrayList<>(List.of(feed.next()));
        while (piece.get(piece.size() - 1).v() < now) {
          piece.add(feed.next());
        }
        pieces.add(piece);
      }
    }
    game.white().resign(game.id());

    List<BotFeed.Message> lines = all.join();
    whole.close();
    ArrayNode turns = transcript(lines);
    for (List<BotFeed.Message> piece : pieces) {
      int v = (int) piece.get(0).v();
      assertThat(piece.get(0).name()).isEqualTo("Snapshot");
      assertThat(piece.get(0).body().get("history"))
          .containsExactlyElementsOf(turns.valueStream().limit(v / 2).toList());
      assertThat(piece.subList(1, piece.size())).isEqualTo(lines.subList(v + 1, v + piece.size()));
      JsonNode state = piece.get(0).body().get("state");
      if (state.get("dicePending").asBoolean()) {
        assertThat(state.get("dfen")).isEqualTo(lines.get(v).body().get("dfen"));
        assertThat(state.get("legalMoves")).isEqualTo(lines.get(v).body().get("legalMoves"));
      }
    }
  }

  @Test
  void bothSeatsHearAWholeGameWhoseDiceTheRevealReproduces() {
    Pair game = pair();
    try (BotFeed white = game.white().follow(game.id());
        BotFeed black = game.black().follow(game.id())) {
      List<BotFeed.Message> lines = new ArrayList<>(List.of(white.next()));
      black.expect("Snapshot");
      game.seeded();
      for (BotFeed.Message line = white.next(); line != null; line = white.next()) {
        assertThat(black.next()).isEqualTo(line);
        lines.add(line);
        JsonNode tree = line.body().path("legalMoves");
        if (tree.isNull() || !tree.isEmpty()) {
          assertThat(game.play(random).get("version").asLong()).isEqualTo(line.v() + 1);
        }
      }
      assertThat(black.next()).isNull();
      JsonNode end = lines.get(lines.size() - 1).body();
      assertThat(end.get("clientSeeds"))
          .isEqualTo(Json.object().put("white", WHITE_SEED).put("black", BLACK_SEED));
      assertFair(lines.get(0).body().at("/state/commit").asText(), end, transcript(lines));
    }
  }

  @Test
  void aForcedPassIsAnEmptyTreeAndThenAnEmptyTurn() {
    // Three first rolls in ten have neither a pawn nor a knight.
    for (int tries = 0; tries < 100; tries++) {
      Pair game = pair();
      try (BotFeed feed = game.white().follow(game.id())) {
        feed.expect("Snapshot");
        game.seeded();
        JsonNode roll = feed.expect("DiceRolled");
        assertHas(roll, "{'v':1,'seat':'White','clocks':null}");
        if (roll.get("dice").valueStream().allMatch(die -> die.asInt() > 2)) {
          assertHas(roll, "{'legalMoves':{}}");
          assertThat(feed.expect("TurnPlayed"))
              .isEqualTo(
                  json(
                      "{'v':2,'seat':'White','moves':[],'fenAfter':'"
                          + START.replace(" w ", " b ")
                          + "'}"));
          assertHas(feed.expect("DiceRolled"), "{'v':3,'seat':'Black'}");
          return;
        }
      }
    }
    throw new AssertionError("no pass in 100 games");
  }

  @Test
  void takingTheKingIsATurnAndThenTheEnd() {
    Pair game = pairAt(KING_IN_REACH, 4, 4, 4);
    try (BotFeed feed = game.black().follow(game.id())) {
      feed.expect("Snapshot");
      assertHas(
          game.white().move(game.id(), List.of("e1e8")).expect(200),
          "{'applied':true,'version':2,'reason':null}");
      assertHas(
          feed.expect("TurnPlayed"),
          "{'v':2,'moves':['e1e8'],'fenAfter':'4R3/8/8/8/8/8/8/K7 w - - 0 9'}");
      assertHas(
          feed.expect("GameEnded"),
          "{'v':3,'over':{'result':{'Win':{'side':'White'}},'termination':'KingCaptured'}}");
      assertThat(feed.next()).isNull();
    }
    assertHas(
        http().get("/games/" + game.id() + "/history").json(),
        "{'result':1,'termination':'king_captured'}");
  }

  @Test
  void aHundredQuietHalfMovesDraw() {
    Pair game = pairAt(KING_IN_REACH.replace(" 0 ", " 99 "), 4, 4, 4);
    game.white().move(game.id(), List.of("e1d1", "d1c1", "c1b1")).expect(200);
    assertThat(game.awaitEnd()).isEqualTo(json("{'result':{'Draw':{}},'termination':'Draw'}"));
    assertHas(
        http().get("/games/" + game.id() + "/history").json(),
        "{'result':0,'termination':'draw_agreement'}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          resign     | {'result':{'Win':{'side':'White'}},'termination':'Resign'}
          disconnect | {'result':{'Win':{'side':'White'}},'termination':'Timeout'}
          abort      | {'result':{'Draw':{}},'termination':'Aborted'}
          """)
  void everyOtherEndHasOneOfTheFiveTerminations(String how, String over) {
    Pair game = pair().seeded();
    String dfen = game.state().get("dfen").asText();
    try (BotFeed feed = game.white().follow(game.id())) {
      feed.expect("Snapshot");
      switch (how) {
        case "resign" -> game.black().resign(game.id());
        case "disconnect" -> table(game.id()).disconnect(Ids.parseMatch(game.id()), 1);
        default -> table(game.id()).abort();
      }
      assertHas(feed.expect("GameEnded"), "{'over':" + over + "}");
    }
    assertHas(
        game.state(),
        "{'dfen':'%s','dicePending':false,'legalMoves':null,'status':{'Ended':{'over':%s}}}"
            .formatted(dfen, over));
  }

  @Test
  void anUndoBringsASnapshotWithAHigherVersionAndNoNewMessage() {
    BotClient bot = anonymous();
    HttpSeat seat;
    JsonNode before = null;
    // With luck and a few passes, the house takes the king before there is a turn to undo.
    do {
      seat = HttpSeat.of(http(), bot.post("/api/games", "{'game':'dicechess'}").expect(200));
      bot.seed(seat.id(), WHITE_SEED);
      if (seat.awaitTurn() != null) {
        before = bot.state(seat.id());
        bot.playIfAsked(seat.id(), random);
      }
    } while (seat.awaitTurn() == null);
    try (BotFeed feed = bot.follow(seat.id())) {
      long v = feed.next().v();
      seat.post("/undo", null).expect(204);
      JsonNode state = feed.expect("Snapshot").get("state");
      assertHas(
          state,
          "{'version':%d,'dicePending':true,'dfen':%s}".formatted(v + 1, before.get("dfen")));
      List<String> moves = new Pair(seat.id(), bot, bot).anyTurn(random);
      bot.post(
              "/bot/game/" + seat.id() + "/move",
              "{'moves':%s,'version':%d}".formatted(Json.tree(moves), v + 1))
          .expect(200);
      assertHas(feed.expect("TurnPlayed"), "{'v':" + (v + 2) + "}");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "GET stream/ID",
        "GET ID",
        "POST ID/seed",
        "GET ID/snapshot",
        "POST ID/move",
        "POST ID/action",
        "POST ID/resign"
      })
  void aGameIsNotFoundByABotThatIsNotInIt(String route) {
    String[] parts = route.split(" ", 2);
    String token = anonymous().token();
    for (String id : List.of(pair().id(), "m999999", "nonsense")) {
      assertEmpty(
          http().send(parts[0], "/bot/game/" + parts[1].replace("ID", id), token, null), 404);
    }
  }
}
