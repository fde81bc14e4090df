package parlor.door.line.command;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Comparator;
import java.util.List;
import parlor.account.Account;
import parlor.base.Json;
import parlor.door.line.session.LineContext;
import parlor.door.line.session.LineSession;
import parlor.door.line.session.LineSessions;
import parlor.door.line.wire.Answer;
import parlor.match.Player;

/** The answer to {@code lobby.who}. It names no private match or room. */
record PeopleList(LineContext context, LineSessions sessions) {
  private static final int MAX_LISTED = 50;

  /** How many who are connected are looked through, so that the cost does not grow with them. */
  private static final int MAX_SEEN = 2_000;

  Answer answer() {
    List<Player> people = connected();
    ObjectNode data = Json.object().put("count", people.size());
    ArrayNode listed = data.putArray("people");
    people.stream()
        .limit(MAX_LISTED)
        .map(this::describe)
        .sorted(
            Comparator.comparing(row -> row.path("player").asText(), String.CASE_INSENSITIVE_ORDER))
        .forEach(listed::add);
    return new Answer(data, listed.valueStream().map(PeopleList::line).toList());
  }

  private List<Player> connected() {
    return context
        .accounts()
        .presence()
        .all()
        .limit(MAX_SEEN)
        .flatMap(
            id ->
                sessions
                    .ofPlayer(id)
                    .map(LineSession::player)
                    .or(() -> context.accounts().byId(id).map(Account::player))
                    .stream())
        .filter(person -> person.isHuman() && context.accounts().members().mayPlay(person.id()))
        .toList();
  }

  private ObjectNode describe(Player person) {
    ObjectNode row = Json.object().put("player", context.hiddenNames().shown(person.name()));
    if (context.play().seatsOf(person.id()).stream()
        .anyMatch(seat -> seat.match().isLive() && !seat.match().isOverFor(seat.number()))) {
      return row.put("state", "playing");
    }
    return context
        .queues()
        .lobbyOf(person.id())
        .filter(lobby -> lobby.room() == null)
        .map(lobby -> row.put("state", "waiting").put("game", lobby.game()))
        .orElseGet(() -> row.put("state", "free"));
  }

  private static String line(JsonNode row) {
    return "  %-20s %s%s"
        .formatted(
            row.path("player").asText(),
            row.path("state").asText(),
            row.has("game") ? " for " + row.path("game").asText() : "");
  }
}
