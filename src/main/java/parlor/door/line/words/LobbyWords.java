package parlor.door.line.words;

import static java.util.concurrent.CompletableFuture.failedFuture;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import parlor.base.Json;
import parlor.base.Spelling;
import parlor.bots.house.HouseBots;
import parlor.door.line.session.LineSession;
import parlor.door.line.wire.Answer;
import parlor.door.line.wire.ErrorCode;
import parlor.door.line.wire.LineError;

/** The words that lead to a match, and the one that calls that off. */
record LobbyWords(
    Terminal terminal, SessionWords session, OfferWords offers, TournamentWords tournaments) {
  private static final Pattern AGAINST = Pattern.compile("(?i)^(?:against|versus|vs\\.?|with) ");
  private static final Pattern ROOM = Pattern.compile("(?i)(?:in room|in|room) (.+)");
  private static final Pattern SECRET =
      Pattern.compile("(?i)(?<![0-9a-f])[0-9a-f]{32}(?![0-9a-f])");

  CompletableFuture<?> play(String typed) {
    NamedGame named = terminal.game(typed);
    String opponent = AGAINST.matcher(named.rest()).replaceFirst("");
    List<String> house = HouseBots.names(terminal.context().catalog(), named.game());
    List<String> bots =
        Arrays.stream(StringUtils.split(opponent, " ,")).map(name -> botName(name, house)).toList();
    if (!bots.stream().allMatch(name -> name.contains("/"))) {
      return session.named().thenCompose(done -> challenge(named, opponent, house));
    }
    if (bots.size() >= named.game().info().maxSeats()) {
      return terminal.say(named.game().info().title() + " has too few seats for so many.");
    }
    ObjectNode data = Json.object().put("game", named.id());
    if (bots.size() == 1) {
      data.put("against", bots.get(0));
    } else if (!bots.isEmpty()) {
      data.set("against", Json.tree(bots));
    }
    return session.named().thenCompose(done -> terminal.start("lobby.play", data));
  }

  /** {@code greedy} stands for {@code house/greedy}. */
  private static String botName(String typed, List<String> house) {
    String lower = typed.toLowerCase(Locale.ROOT);
    return house.stream()
        .filter(name -> name.equals(lower) || name.endsWith("/" + lower))
        .findFirst()
        .orElse(typed);
  }

  private CompletableFuture<Void> challenge(NamedGame named, String person, List<String> house) {
    List<String> bots = house.stream().map(name -> StringUtils.substringAfter(name, "/")).toList();
    return offers
        .challenge(named.id(), person)
        .exceptionallyCompose(
            failure -> {
              LineError error = Terminal.error(failure);
              String hint =
                  Spelling.nearest(person, bots)
                      .map(bot -> " Did you mean \"" + bot + "\"?")
                      .orElse(
                          " The bots are " + String.join(", ", bots) + ". For people, type: who");
              return failedFuture(
                  error.code() == ErrorCode.NOT_FOUND
                      ? error.inWords(error.words() + hint)
                      : error);
            });
  }

  CompletableFuture<?> await(String typed) {
    NamedGame named = terminal.game(typed);
    ObjectNode data = Json.object().put("game", named.id());
    Matcher room = ROOM.matcher(named.rest());
    Optional<ObjectNode> clock = ClockWords.read(named.rest());
    if (room.matches()) {
      if (ClockWords.read(StringUtils.substringAfterLast(room.group(1), " ")).isPresent()) {
        return terminal.say("A room has the game's usual clock. Choose a room or a clock.");
      }
      data.put("room", room.group(1).toLowerCase(Locale.ROOT));
    } else if (clock.isPresent()) {
      data.setAll(clock.get());
    } else if (!named.rest().isEmpty()) {
      return terminal.say(
          "To wait for anyone, type: wait " + named.id(),
          "For 3 minutes each and 2 s more a move, type: wait " + named.id() + " 3+2",
          "To wait in a private room, type: wait " + named.id() + " in ROOM");
    }
    return session
        .named()
        .thenCompose(done -> terminal.request("lobby.subscribe", data))
        .thenCompose(entered -> terminal.start("lobby.ready", Json.object()));
  }

  /** An invite and a seat token look alike, and either may come in a link. */
  CompletableFuture<?> join(String typed) {
    Matcher found = SECRET.matcher(typed);
    if (!found.find()) {
      return tournaments
          .join(typed)
          .orElseGet(
              () ->
                  terminal.say(
                      "Type join and an invite's link or code, a seat token, or a tournament's"
                          + " join code, which has 8 characters."));
    }
    String secret = found.group().toLowerCase(Locale.ROOT);
    return session
        .named()
        .thenCompose(done -> terminal.start("lobby.join", Json.object().put("invite", secret)))
        .exceptionallyCompose(
            failure ->
                Terminal.error(failure).code() == ErrorCode.NOT_FOUND
                    ? joinByToken(secret)
                    : failedFuture(failure))
        .thenAccept(
            answer -> {
              if (!answer.text().isEmpty()) {
                terminal.say(answer.text().get(0) + " To call it off, type: leave");
              }
            });
  }

  private CompletableFuture<Answer> joinByToken(String token) {
    return terminal
        .start("lobby.join", Json.object().put("token", token))
        .exceptionally(
            failure -> {
              LineError error = Terminal.error(failure);
              throw error.code() == ErrorCode.NOT_FOUND
                  ? error.inWords("No seat has that invite or token. It may be used, or too old.")
                  : error;
            });
  }

  /** Calls off one thing at a time, and first what costs least. */
  CompletableFuture<?> leave(String what) {
    if (what.toLowerCase(Locale.ROOT).endsWith("tournament")) {
      return tournaments.leave();
    }
    LineSession own = terminal.session().orElse(null);
    List<Long> watched = terminal.client().clientFeed().watchedIds();
    if (!watched.isEmpty()) {
      return terminal
          .request(watched.get(0), "game.unwatch", Json.object())
          .thenAccept(done -> terminal.say("You have stopped watching."));
    }
    if (own == null) {
      return sayNothingToLeave();
    }
    if (terminal.context().queues().lobbyOf(own.player().id()).isPresent()) {
      return terminal
          .request("lobby.leave")
          .thenAccept(done -> terminal.say("You have stopped waiting."));
    }
    return offers
        .withdraw()
        .thenCompose(withdrawn -> withdrawn ? Answer.OK.now() : terminal.request("lobby.cancel"))
        .exceptionally(
            failure -> {
              if (Terminal.error(failure).code() != ErrorCode.NOT_FOUND) {
                throw Terminal.error(failure);
              }
              sayNothingToLeave();
              return Answer.OK;
            });
  }

  private CompletableFuture<?> sayNothingToLeave() {
    if (terminal.playing().isPresent()) {
      return terminal.say("You are in a match. To give it up, type: resign");
    }
    return terminal.say(
        tournaments.isEntered()
            ? "To leave your tournament and forfeit what remains, type: leave tournament"
            : "You are not waiting or watching. To hang up, type: quit");
  }
}
