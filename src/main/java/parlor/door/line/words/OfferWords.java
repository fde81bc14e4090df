package parlor.door.line.words;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import parlor.base.Code;
import parlor.base.Json;
import parlor.base.Names;
import parlor.base.Refusal;
import parlor.door.line.wire.Answer;

/** The words for challenges and rematches. What becomes of an offer is told by its notices. */
record OfferWords(Terminal terminal) {
  CompletableFuture<Void> challenge(String game, String person) {
    return terminal
        .request("lobby.challenge", Json.object().put("game", game).put("player", person))
        .thenAccept(answer -> terminal.say(answer.text()));
  }

  CompletableFuture<?> rematch() {
    if (terminal.session().isEmpty()) {
      return askForRematch();
    }
    return pending(offer -> offer.path("rematch").asBoolean() && offer.path("agreed").asBoolean())
        .thenCompose(own -> own.isEmpty() ? askForRematch().thenAccept(asked -> {}) : sayPending());
  }

  private CompletableFuture<?> askForRematch() {
    return terminal
        .boards()
        .last()
        .map(seat -> seat.match().id())
        .or(this::lastBeforeDrop)
        .<CompletableFuture<?>>map(
            match ->
                terminal
                    .request(match, "game.rematch", Json.object())
                    .thenAccept(
                        answer -> {
                          terminal.boards().started();
                          terminal.say(answer.text());
                        }))
        .orElseGet(
            () ->
                terminal.say(
                    "You have had no match here yet. To play, type: play " + terminal.someGame()));
  }

  private Optional<Long> lastBeforeDrop() {
    return terminal.session().stream()
        .flatMap(session -> session.bindings().stream())
        .map(binding -> binding.followed().id())
        .reduce((earlier, later) -> later);
  }

  CompletableFuture<?> accept(String maker) {
    return madeBy(maker, "accept").thenCompose(offer -> terminal.start("lobby.accept", offer));
  }

  CompletableFuture<?> decline(String maker) {
    return madeBy(maker, "decline").thenCompose(offer -> terminal.request("lobby.decline", offer));
  }

  /** Takes back the person's latest offer, and says whether there was one. */
  CompletableFuture<Boolean> withdraw() {
    return pending(offer -> offer.path("agreed").asBoolean())
        .thenCompose(
            own ->
                own.isEmpty()
                    ? completedFuture(false)
                    : terminal
                        .request("lobby.decline", idOf(own.get(own.size() - 1)))
                        .thenApply(done -> true));
  }

  /** For someone who arrives, and has missed the notices. */
  CompletableFuture<Void> sayPending() {
    String player = terminal.session().map(session -> session.player().id()).orElse(null);
    if (!terminal.context().accounts().members().mayPlay(player)) {
      return completedFuture(null);
    }
    return terminal.request("lobby.offers").thenApply(Answer::text).thenAccept(terminal::say);
  }

  private CompletableFuture<List<JsonNode>> pending(Predicate<JsonNode> wanted) {
    return terminal
        .request("lobby.offers")
        .thenApply(
            answer -> Terminal.data(answer).path("offers").valueStream().filter(wanted).toList());
  }

  /** The offer to the person that this name picks, or the only one. */
  private CompletableFuture<ObjectNode> madeBy(String maker, String word) {
    return pending(offer -> !offer.path("agreed").asBoolean())
        .thenApply(
            open -> {
              List<JsonNode> named =
                  open.stream().filter(offer -> maker.isEmpty() || isFrom(offer, maker)).toList();
              if (makersOf(named).size() == 1) {
                return idOf(named.get(named.size() - 1));
              }
              throw new Refusal(
                  Code.NOT_FOUND,
                  open.isEmpty()
                      ? "No challenge or rematch waits for your answer."
                      : "Type %s and one of these names: %s."
                          .formatted(word, String.join(", ", makersOf(open))));
            });
  }

  private static List<String> makersOf(List<JsonNode> offers) {
    return offers.stream().map(offer -> offer.path("from").asText()).distinct().toList();
  }

  private static boolean isFrom(JsonNode offer, String maker) {
    return Names.fold(offer.path("from").asText()).equals(Names.fold(maker));
  }

  private static ObjectNode idOf(JsonNode offer) {
    return Json.object().put("id", offer.path("id").asText());
  }
}
