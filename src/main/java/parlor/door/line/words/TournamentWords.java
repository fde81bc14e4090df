package parlor.door.line.words;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import parlor.base.Code;
import parlor.base.Json;
import parlor.base.Refusal;
import parlor.base.TypedCodes;
import parlor.door.line.feed.TextScreen;
import parlor.door.line.session.LineSession;
import parlor.door.line.wire.Answer;
import parlor.tournament.Tournament;
import parlor.tournament.service.EntrantIndex;
import parlor.tournament.service.JoinCodes;

/** The words for tournaments. */
final class TournamentWords {
  private static final Pattern ID = Pattern.compile("(?i)(?<![0-9a-f])[0-9a-f]{20}(?![0-9a-f])");
  private static final int MAX_LISTED = 10;

  private final Terminal terminal;

  /** The id and the code with which the person last tried to enter one. */
  private @Nullable ObjectNode tried;

  TournamentWords(Terminal terminal) {
    this.terminal = terminal;
  }

  /** Nothing, if the text has neither a tournament's join code nor its id. */
  Optional<CompletableFuture<?>> join(String typed) {
    boolean hasCode = TypedCodes.characters(typed).length() == JoinCodes.LENGTH;
    Matcher id = ID.matcher(typed);
    if (!hasCode && !id.find()) {
      return Optional.empty();
    }
    String player =
        terminal
            .session()
            .map(session -> session.player().id())
            .orElseThrow(
                () ->
                    new Refusal(
                        Code.UNAUTHORIZED,
                        "The standings will show your name. Give it or sign in, then join."));
    terminal.context().accounts().members().requireMayPlay(player);
    tried =
        hasCode
            ? Json.object().put("id", idOfCode(typed, player)).put("code", typed)
            : Json.object().put("id", id.group().toLowerCase(Locale.ROOT));
    return Optional.of(sayAnswer("tournament.join", tried));
  }

  private String idOfCode(String code, String player) {
    JoinCodes codes = terminal.context().competitions().tournaments().codes();
    return codes.find(code, player, terminal.client().caller().address()).id();
  }

  CompletableFuture<?> ask() {
    return tried == null
        ? terminal.say("First type join and the tournament's code.")
        : sayAnswer("tournament.ask", tried);
  }

  CompletableFuture<?> standings() {
    return sayAnswer("tournament.standings", own());
  }

  CompletableFuture<?> leave() {
    return terminal
        .request("tournament.leave", own())
        .thenAccept(done -> terminal.say("You have left the tournament."));
  }

  boolean isEntered() {
    return entered().isPresent();
  }

  private Optional<EntrantIndex.Part> entered() {
    return terminal
        .session()
        .map(LineSession::player)
        .flatMap(player -> terminal.context().competitions().entrantIndex().anyOf(player.id()));
  }

  private ObjectNode own() {
    return entered()
        .map(part -> Json.object().put("id", part.id()))
        .or(() -> Optional.ofNullable(tried))
        .orElseThrow(() -> new Refusal(Code.NOT_FOUND, "You are in no tournament."));
  }

  private CompletableFuture<?> sayAnswer(String command, ObjectNode data) {
    return terminal.request(command, data).thenApply(Answer::text).thenAccept(terminal::say);
  }

  CompletableFuture<Void> list() {
    return terminal.request("tournament.list").thenAccept(this::sayOpen);
  }

  private void sayOpen(Answer answer) {
    List<String> text = new ArrayList<>();
    for (JsonNode row :
        Terminal.data(answer)
            .path("tournaments")
            .valueStream()
            .filter(row -> row.path("state").asText().equals(Tournament.State.OPEN.word()))
            .limit(MAX_LISTED)
            .toList()) {
      text.add(
          "To enter %s (%s), type:"
              .formatted(row.path("name").asText(), row.path("game").asText()));
      text.add(
          TextScreen.toType(
              row.path("invite_only").asBoolean()
                  ? "join and its join code"
                  : "join " + row.path("id").asText()));
    }
    terminal.say(text.isEmpty() ? answer.text() : text);
  }
}
