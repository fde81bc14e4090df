package parlor.door.line.words;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import parlor.account.SignInLink;
import parlor.base.Json;
import parlor.base.Names;
import parlor.base.Tokens;
import parlor.base.TypedCodes;
import parlor.door.line.feed.TextScreen;
import parlor.door.line.session.LineSession;
import parlor.door.line.session.ReturnCodes;
import parlor.door.line.wire.Answer;
import parlor.door.line.wire.ErrorCode;
import parlor.door.line.wire.Examples;
import parlor.door.line.wire.LineEncoder;
import parlor.match.Player;

/** The words by which a person says who they are, comes back and leaves. */
final class SessionWords {
  private static final Pattern CODE = Pattern.compile("(?i)(?:[0-9a-z]{4}-){2,3}[0-9a-z]{4}");
  private static final Pattern TOKEN = Pattern.compile("[0-9a-f]{32}");

  private final Terminal terminal;
  private final OfferWords offers;
  private boolean greeted;

  /** The session's token, which is kept only here and only to be said again. */
  private @Nullable String returnCode;

  SessionWords(Terminal terminal, OfferWords offers) {
    this.terminal = terminal;
    this.offers = offers;
  }

  /** A code as it is shown. A word such as tick-tack-toes has that shape too, but has no digit. */
  static boolean looksLikeCode(String typed) {
    return CODE.matcher(typed).matches() && typed.chars().anyMatch(Character::isDigit);
  }

  /** Says hello, once. On a WebSocket that came with an account's token, that logs in. */
  CompletableFuture<?> greeted() {
    if (greeted) {
      return completedFuture(true);
    }
    greeted = true;
    ObjectNode hello = Json.object().put("version", 1);
    hello.putArray("features").add("text").add("seq");
    return terminal
        .request("session.hello", hello)
        .thenCompose(
            answer -> {
              if (answer.data() == null) {
                return completedFuture(null);
              }
              welcome(answer);
              return offers.sayPending();
            });
  }

  private boolean isForMembers() {
    return terminal.context().accounts().members().settings().only();
  }

  String howToBegin() {
    return isForMembers()
        ? "This server is for its members. " + Examples.SIGN_IN_WORDS
        : "To begin, say who you are, such as: name Ada";
  }

  CompletableFuture<?> name(String typed) {
    String own = terminal.session().map(session -> session.player().name()).orElse(null);
    if (own != null && (typed.isEmpty() || Names.fold(own).equals(Names.fold(typed)))) {
      terminal.say("You are " + own + ".");
      return sayReturnCode();
    }
    if (typed.isEmpty()) {
      return terminal.say(howToBegin());
    }
    // A name is shown to others, which a secret must not be.
    if (looksLikeCode(typed)) {
      return useCode(Verb.BACK, typed);
    }
    return terminal
        .request("session.login", Json.object().put("player", typed))
        .thenAccept(
            answer -> {
              welcome(answer);
              if (terminal.sessions().guestsNamed(typed).stream()
                  .anyMatch(LineSession::playsOnlyTheHouse)) {
                terminal.say(
                    "A match that was begun under this name still waits. If it is yours, type back"
                        + " and the code that you were given then.");
              }
              sayHowToPlay();
            });
  }

  /** Gives a person who has not said their name one to begin with. */
  CompletableFuture<?> named() {
    if (terminal.session().isPresent()) {
      return completedFuture(true);
    }
    String name = "Guest " + TypedCodes.random(4);
    return terminal
        .request("session.login", Json.object().put("player", name))
        .thenAccept(
            answer -> {
              welcome(answer);
              terminal.say("Between matches, you can type name and a name of your own.");
            });
  }

  private void welcome(Answer answer) {
    ObjectNode login = Terminal.data(answer);
    returnCode = login.path("session_token").asText();
    terminal.boards().started();
    terminal.say("Hello, " + login.path("player").asText() + ".");
    sayReturnCode();
  }

  private CompletableFuture<?> sayReturnCode() {
    return terminal.say(
        "If you drop, connect again and type this line. Keep it to yourself.",
        TextScreen.toType("back " + returnCode));
  }

  private void sayHowToPlay() {
    if (terminal.playing().isEmpty()) {
      terminal.say(
          terminal
              .matchToCome()
              .orElse("To play, type: play " + terminal.someGame() + "   For more, type: help"));
    }
  }

  /** The two kinds of code differ in length, so either word takes either. */
  CompletableFuture<?> useCode(Verb word, String typed) {
    int length = TypedCodes.characters(typed).length();
    if (length == SignInLink.CODE_LENGTH) {
      // A second code of the account would sign this connection's device out.
      if (terminal.session().filter(own -> own.player().kind() != Player.Kind.GUEST).isPresent()) {
        return terminal.say("You are signed in already. To be someone else, first type: quit");
      }
      return terminal
          .request("session.login", Json.object().put("code", typed))
          .thenAccept(this::welcome)
          .thenCompose(welcomed -> sayWhatWaits());
    }
    if (length == ReturnCodes.LENGTH || TOKEN.matcher(typed).matches()) {
      return comeBack(length == ReturnCodes.LENGTH ? TypedCodes.tidy(typed) : typed);
    }
    return terminal.say(
        word == Verb.BACK
            ? "Type back and the code that you were given with your name. It has 12 characters."
            : "A sign-in code has 16 characters. A password is never taken here, since a line may"
                + " be read on its way. "
                + Examples.SIGN_IN_WORDS
                + " A guest types name and a name.");
  }

  private CompletableFuture<?> comeBack(String code) {
    return terminal
        .request("session.reconnect", Json.object().put("session_token", code))
        .thenCompose(
            answer -> {
              // A token that an account's new login has replaced is answered too.
              if (terminal.session().filter(own -> own.hasToken(Tokens.hash(code))).isPresent()) {
                returnCode = code;
              }
              terminal.boards().started();
              terminal.say(answer.text());
              return sayWhatWaits();
            });
  }

  private CompletableFuture<Void> sayWhatWaits() {
    return offers.sayPending().thenRun(this::sayHowToPlay);
  }

  /** A person can always leave. One who has a match leaves as if they had dropped. */
  CompletableFuture<?> quit() {
    return terminal
        .request("session.logout")
        .thenAccept(answer -> terminal.say(answer.text()))
        .exceptionallyCompose(
            failure -> {
              if (Terminal.error(failure).code() != ErrorCode.IN_MATCH) {
                return failedFuture(failure);
              }
              terminal.client().closeAfterAnswer();
              sayHowToComeBack();
              return terminal.say("Goodbye.").thenAccept(said -> {});
            });
  }

  void sayHowToComeBack() {
    LineSession session = terminal.session().orElse(null);
    if (session == null || returnCode == null) {
      return;
    }
    String atStake = "";
    if (session.playsOnlyTheHouse()) {
      atStake = "Your match waits for you. ";
    } else if (session.isPlaying()) {
      atStake =
          "Your match goes on, and you may lose it if you are away for "
              + LineEncoder.seconds(terminal.sessions().reconnectTimeout())
              + " s. ";
    }
    terminal.say(
        atStake + "To come back, connect again and type:", TextScreen.toType("back " + returnCode));
  }
}
