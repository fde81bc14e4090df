package parlor.reliability;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import parlor.testing.Http;
import parlor.testing.HttpSeat;

/** Connect Four over HTTP, in which a test follows the first seat's moves by their tags. */
record TaggedMatch(HttpSeat first, HttpSeat second) {
  /** The seconds that each player has for the match. */
  static final int BANK = 60;

  static final String CLOCK = "'clock':{'bank':" + BANK + ",'increment':0}";

  static TaggedMatch open(Http http) {
    HttpSeat first =
        HttpSeat.create(
            http, "{'game':'connect4','private':false,'seats':['open','open']," + CLOCK + "}");
    return new TaggedMatch(first, first.invite(1, "Guest"));
  }

  /** So long that nothing else in a commit looks like it. */
  static int newTag() {
    return ThreadLocalRandom.current().nextInt(1_000_000_000, Integer.MAX_VALUE);
  }

  /** Sends the first seat's move, and gives the status of its answer. */
  CompletableFuture<Integer> move(int tag) {
    return move(first.awaitTurn(), tag);
  }

  CompletableFuture<Integer> move(JsonNode question, int tag) {
    String action = "'action':{'type':'move','move':0,'tag':" + tag + "}";
    return CompletableFuture.supplyAsync(
        () -> first.answer(question, action).status(), task -> new Thread(task).start());
  }

  List<Integer> tags() {
    return tagsOf(first);
  }

  static List<Integer> tagsOf(HttpSeat seat) {
    return seat.get("/events?seat=" + seat.seat())
        .expect(200)
        .valueStream()
        .map(item -> item.path("event"))
        .filter(
            event -> event.path("player").asInt() == seat.seat() && event.path("action").has("tag"))
        .map(event -> event.at("/action/tag").asInt())
        .toList();
  }
}
