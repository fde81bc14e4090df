package parlor.door.line.command;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import parlor.account.Account;
import parlor.account.Members;
import parlor.base.Code;
import parlor.base.Json;
import parlor.base.Refusal;
import parlor.base.Spelling;
import parlor.base.Tokens;
import parlor.door.line.feed.TextScreen;
import parlor.door.line.session.FollowedMatches;
import parlor.door.line.session.LineContext;
import parlor.door.line.session.LineSession;
import parlor.door.line.session.LineSessions;
import parlor.door.line.session.ReturnCodes;
import parlor.door.line.session.UnheardResults;
import parlor.door.line.wire.Answer;
import parlor.door.line.wire.ErrorCode;
import parlor.door.line.wire.Examples;
import parlor.door.line.wire.Feature;
import parlor.door.line.wire.LineError;
import parlor.match.Player;
import parlor.net.json.Fields;

/** The {@code session.*} commands. */
public record SessionCommands(
    LineContext context,
    LineSessions sessions,
    FollowedMatches followedMatches,
    UnheardResults unheardResults,
    ReturnCodes returnCodes) {
  private static final int VERSION = 1;

  public void addTo(CommandRouter commands) {
    commands
        .add("session.hello", LineCommand.Needs.NOTHING, Examples.HELLO_DATA, "begin", this::hello)
        .add("session.login", LineCommand.Needs.HELLO, Examples.LOGIN_DATA, "log in", this::login)
        .add(
            "session.reconnect",
            LineCommand.Needs.HELLO,
            "{\"session_token\": \"...\"}",
            "come back after a drop",
            this::reconnect)
        .add(
            "session.ping", LineCommand.Needs.NOTHING, "", "test the line", call -> Answer.OK.now())
        .add("session.logout", LineCommand.Needs.HELLO, "", "log out", this::logout);
  }

  private CompletableFuture<Answer> hello(CommandCall call) {
    Fields data = call.data();
    if (!data.has("version")) {
      throw data.invalid("version", "is missing");
    }
    JsonNode version = data.json().path("version");
    if (version.isBoolean() || version.asDouble() != VERSION) {
      throw new LineError(
          ErrorCode.VERSION_MISMATCH,
          "This server speaks version " + VERSION + " only.",
          Examples.HELLO);
    }
    LineConnection client = call.client();
    client.greet(
        data.optionalTexts("features").orElse(List.of()).stream()
            .map(Feature::named)
            .collect(Collectors.toUnmodifiableSet()));
    String accountToken = client.caller().accountToken();
    if (client.session().isPresent()) {
      return Answer.OK.now();
    }
    return accountToken == null ? greeting().now() : logInToAccount(client, accountToken);
  }

  private Answer greeting() {
    return context.accounts().members().settings().only()
        ? Answer.saying(
            "Welcome to Parlor. Members log in with a sign-in code:",
            TextScreen.toType(Examples.LOGIN_BY_CODE))
        : Answer.saying(
            "Welcome to Parlor. Log in with a name of your choice:",
            TextScreen.toType(Examples.LOGIN));
  }

  private CompletableFuture<Answer> login(CommandCall call) {
    refuseIfLoggedIn(call.client());
    Fields data = call.data();
    if (data.has("password")) {
      throw new LineError(
          ErrorCode.AUTH_FAILED,
          "Passwords are not taken here, since a line may be read on its way. Sign in on the page, make a code there, and send that.",
          Examples.LOGIN_BY_CODE);
    }
    String name;
    try {
      Optional<String> accountToken = data.optionalText("account_token");
      if (accountToken.isPresent()) {
        return logInToAccount(call.client(), accountToken.get().strip());
      }
      if (data.has("code")) {
        return logInByCode(call.client(), data.text("code"));
      }
      requireWelcome(null);
      name = context.accounts().guestName(data.text("player"));
    } catch (Refusal refusal) {
      throw refusal.code() == Code.RATE_LIMITED
          ? refusal
          : new LineError(
                  ErrorCode.AUTH_FAILED,
                  refusal.getMessage(),
                  data.has("code") ? Examples.LOGIN_BY_CODE : Examples.LOGIN)
              .inWords(
                  refusal.getMessage()
                      + (refusal.code() == Code.CONFLICT ? " " + Examples.SIGN_IN_WORDS : ""));
    }
    context.creations().accept(call.client().caller().address());
    return logIn(call.client(), Player.guest(name), null);
  }

  /** Where strangers may watch they may log in, and each command that plays refuses them. */
  private void requireWelcome(@Nullable String accountId) {
    if (!context.accounts().members().mayWatch(accountId)) {
      throw new LineError(
              ErrorCode.AUTH_FAILED,
              Members.stranger().getMessage() + " Members log in with a code from the page.",
              Examples.LOGIN_BY_CODE)
          .inWords(Members.stranger().getMessage() + " " + Examples.SIGN_IN_WORDS);
    }
  }

  /** The device's token is told to nobody: whoever read it off the line could set a password. */
  private CompletableFuture<Answer> logInByCode(LineConnection client, String code) {
    context.creations().accept(client.caller().address());
    requireWelcome(context.links().holderOf(code).id());
    return context
        .links()
        .use(code, client.caller().telnet() ? "Telnet" : "WebSocket", true)
        .thenComposeAsync(
            issued -> logIn(client, issued.account().player(), Tokens.hash(issued.token())),
            client.loop());
  }

  /** A person who has no match may change their name, or come back to an earlier session. */
  private void refuseIfLoggedIn(LineConnection client) {
    if (client.speaksWords()) {
      client.session().ifPresent(this::refuseIfNeeded);
    } else if (client.session().isPresent()) {
      throw new LineError(
          ErrorCode.AUTH_FAILED,
          "You are logged in already, as "
              + Spelling.quote(client.session().get().player().name())
              + ". Another player needs another connection.");
    }
  }

  private CompletableFuture<Answer> logInToAccount(LineConnection client, String token) {
    Account account =
        context
            .accounts()
            .authenticate(token)
            .orElseThrow(
                () ->
                    new LineError(
                        ErrorCode.AUTH_FAILED,
                        "No account has that token. POST /api/accounts makes one."));
    requireWelcome(account.id());
    context.creations().accept(client.caller().address());
    return logIn(client, account.player(), Tokens.hash(token));
  }

  private CompletableFuture<Answer> logIn(
      LineConnection client, Player player, @Nullable String accountHash) {
    return sessions
        .logIn(client, player, accountHash)
        .thenComposeAsync(
            token -> followMatches(client.session().orElseThrow()).thenApply(done -> token),
            client.loop())
        .thenApply(
            token ->
                new Answer(
                    Json.object().put("session_token", token).put("player", player.name()),
                    welcome(player)));
  }

  /** An account may have matches that began while it had no session. */
  private CompletableFuture<?> followMatches(LineSession session) {
    sessions
        .seats()
        .tablesOf(session)
        .forEach(snapshot -> followedMatches.follow(snapshot.table()));
    return unheardResults.restore(session);
  }

  private List<String> welcome(Player player) {
    List<String> games = context.catalog().games().stream().map(game -> game.info().id()).toList();
    List<String> text =
        new ArrayList<>(
            TextScreen.wrapped(
                "Hello, " + player.name() + ". Games: " + String.join(", ", games) + "."));
    text.addAll(
        List.of(
            "To play against the house:",
            TextScreen.toType(Examples.play(games.get(0))),
            "To wait for other players:",
            TextScreen.toType(Examples.subscribe(games.get(0)))));
    return text;
  }

  private CompletableFuture<Answer> reconnect(CommandCall call) {
    LineConnection client = call.client();
    String token = call.data().text("session_token").strip();
    Optional<Long> after = call.data().optionalNumber("after", 0, Long.MAX_VALUE);
    Optional<LineSession> own = client.session().filter(held -> held.isOrWas(Tokens.hash(token)));
    if (own.isPresent()) {
      // An account's hello on a WebSocket has brought it back already.
      return back(own.get()).now();
    }
    refuseIfLoggedIn(client);
    LineSession session = returnCodes.find(token, client.caller().address());
    return unheardResults
        .restore(session)
        .thenApplyAsync(
            done -> {
              sessions.reconnect(client, token, after);
              return back(session);
            },
            client.loop());
  }

  private static Answer back(LineSession session) {
    return Answer.saying("Welcome back, " + session.player().name() + ".");
  }

  private CompletableFuture<Answer> logout(CommandCall call) {
    call.client().session().ifPresent(this::end);
    call.client().closeAfterAnswer();
    return Answer.saying("Goodbye.").now();
  }

  private void end(LineSession session) {
    refuseIfNeeded(session);
    sessions.logOut(session);
  }

  private void refuseIfNeeded(LineSession session) {
    LobbyCommands.refuseInMatch(sessions, session);
    if (sessions.seats().hasMatchesToCome(session)) {
      throw new LineError(
          ErrorCode.IN_MATCH,
          "You have a match to come, in a tournament or at a table that waits.");
    }
  }
}
