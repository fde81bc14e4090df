package parlor.door.line.words;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import parlor.base.Code;
import parlor.base.Json;
import parlor.base.Names;
import parlor.base.Refusal;
import parlor.base.Spelling;
import parlor.lobby.Lobby;
import parlor.match.Ids;

/** The words that show what goes on: the games, the people, and the matches to watch. */
record ListWords(Terminal terminal, SessionWords session) {
  private static final int MAX_LISTED = 15;
  private static final Pattern TABLE_LINK = Pattern.compile("^\\S*/tables/(t[0-9]+)\\S*$");

  private CompletableFuture<List<JsonNode>> listed(String field) {
    return terminal
        .request("lobby.list")
        .thenApply(answer -> Terminal.data(answer).path(field).valueStream().toList());
  }

  private static String joined(JsonNode names) {
    return names.valueStream().map(JsonNode::asText).collect(Collectors.joining(", "));
  }

  CompletableFuture<?> games() {
    return listed("games")
        .thenAccept(
            games -> {
              String columns = "  %-16s %-8s %-8s %s";
              terminal.say(columns.formatted("Game", "Players", "Waiting", "Bots"));
              for (JsonNode game : games) {
                String min = game.path("min").asText();
                String max = game.path("max").asText();
                terminal.say(
                    columns.formatted(
                        game.path("game").asText(),
                        min.equals(max) ? min : min + " to " + max,
                        game.path("waiting").asText(),
                        joined(game.path("bots")).replace("house/", "")));
              }
              sayWaiting();
              terminal.say(
                  "Type play, wait or rules and a game, such as: play " + terminal.someGame());
            });
  }

  CompletableFuture<?> who() {
    return terminal
        .request("lobby.who")
        .thenAccept(
            answer -> {
              int count = Terminal.data(answer).path("count").asInt();
              List<String> text = new ArrayList<>(answer.text());
              text.add(0, count == 0 ? "No other person is here." : "People here: " + count);
              if (count > (terminal.session().isPresent() ? 1 : 0)) {
                text.add("To challenge one, type play, a game and their name.");
              }
              terminal.say(text);
            })
        .thenRun(this::sayWaiting);
  }

  private void sayWaiting() {
    for (Lobby lobby : terminal.context().queues().withReadyPlayers(MAX_LISTED).keySet()) {
      String terms =
          lobby.game() + (lobby.clock() == null ? "" : " " + ClockWords.written(lobby.clock()));
      terminal.say("Someone waits for " + terms + ". To play, type: wait " + terms);
    }
  }

  CompletableFuture<?> watch(String typed) {
    if (typed.isEmpty()) {
      return listed("matches").thenAccept(this::sayMatches);
    }
    if (terminal.playing().isPresent()) {
      return terminal.say("You are in a match. Finish it before you watch another.");
    }
    return listed("matches")
        .thenApply(matches -> find(typed, matches))
        .thenCompose(match -> session.named().thenCompose(named -> watchOnly(match)));
  }

  private void sayMatches(List<JsonNode> matches) {
    if (matches.isEmpty()) {
      terminal.say("No public match is being played.");
      return;
    }
    for (JsonNode match : matches.subList(0, Math.min(MAX_LISTED, matches.size()))) {
      terminal.say(
          "  %-8s %-12s %s"
              .formatted(
                  match.path("id").asText(),
                  match.path("game").asText(),
                  joined(match.path("players"))));
    }
    terminal.say(
        "Type watch and a match, a player or a game, such as: watch "
            + matches.get(0).path("id").asText());
  }

  /** By its id, or the newest by its table, a player or its game. */
  private long find(String typed, List<JsonNode> matches) {
    String lower = TABLE_LINK.matcher(typed.toLowerCase(Locale.ROOT)).replaceFirst("$1");
    long id = Ids.parseMatch(lower.startsWith("m") ? lower : "m" + lower);
    if (id != Ids.NONE) {
      return id;
    }
    return matches.stream()
        .filter(match -> match.path("table").asText().equals(lower) || hasPlayer(match, typed))
        .findFirst()
        .or(() -> ofGame(typed, matches))
        .map(match -> Ids.parseMatch(match.path("id").asText()))
        .orElseThrow(
            () ->
                new Refusal(
                    Code.NOT_FOUND,
                    typed.contains("token=")
                        ? "That match is private, so its link opens only in a browser."
                        : "No public match has "
                            + Spelling.quote(typed)
                            + ". To see them, type: watch"));
  }

  private static boolean hasPlayer(JsonNode match, String name) {
    return match
        .path("players")
        .valueStream()
        .anyMatch(player -> Names.fold(player.asText()).equals(Names.fold(name)));
  }

  private Optional<JsonNode> ofGame(String typed, List<JsonNode> matches) {
    return NamedGame.find(typed, terminal.context().catalog().games())
        .flatMap(
            named ->
                matches.stream()
                    .filter(match -> match.path("game").asText().equals(named.id()))
                    .findFirst());
  }

  /** Two matches on one screen cannot be followed. */
  private CompletableFuture<Void> watchOnly(long match) {
    List<Long> before = terminal.client().clientFeed().watchedIds();
    return terminal
        .request(match, "game.watch", Json.object())
        .thenAccept(
            watching -> {
              before.stream()
                  .filter(other -> other != match)
                  .forEach(other -> terminal.request(other, "game.unwatch", Json.object()));
              terminal.say("To stop watching, type: leave");
            });
  }
}
