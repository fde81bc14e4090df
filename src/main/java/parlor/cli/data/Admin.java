package parlor.cli.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URLEncoder;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parlor.base.Json;
import parlor.cli.terminal.Release;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

/** The operator's commands for a running server. */
@Command(
    name = "admin",
    scope = ScopeType.INHERIT,
    mixinStandardHelpOptions = true,
    versionProvider = Release.class,
    sortOptions = false,
    subcommands = ImportRoster.class,
    description = "Manage a running server. Its address and token are read from its data folder.")
public final class Admin {
  private static final String ROW = "%-8s %-12s %-8s %6s  %-15s  %s";
  private static final String TOURNAMENT_ROW = "%-20s %-12s %-9s %8s  %-15s  %s";
  private static final String MEMBER_ROW = "%-28s %-9s %-12s %-10s %s";
  private static final String ADDRESS_ROW = "%-28s %8s %8s %12s";

  @Spec private CommandSpec spec;
  @Mixin private DataOptions server = new DataOptions();

  @Option(
      names = "--url",
      paramLabel = "URL",
      scope = ScopeType.INHERIT,
      description = "The server's address, if it runs elsewhere. Then set PARLOR_ADMIN_TOKEN.")
  private @Nullable String url;

  @Command(description = "Show connections, the busiest addresses, and what is blocked or hidden.")
  void status() {
    JsonNode status = client().get("");
    say(
        "Running matches: "
            + status.path("running_matches")
            + (status.path("draining").asBoolean() ? " (draining)" : ""));
    say("Connections: " + status.path("connections"));
    list(
        "Sessions",
        status
            .path("sessions")
            .propertyStream()
            .map(door -> door.getKey() + " " + door.getValue()));
    list(
        "Busiest",
        status
            .path("busiest")
            .valueStream()
            .map(one -> one.path("address").asText() + " (" + one.path("connections") + ")"));
    list("Blocked", status.path("blocked").valueStream().map(JsonNode::asText));
    list("Hidden", status.path("hidden").valueStream().map(JsonNode::asText));
  }

  @Command(description = "List the matches that are not over, newest first.")
  void matches(
      @Option(
              names = "--player",
              paramLabel = "NAME",
              defaultValue = "",
              description = "Only this player's.")
          String player,
      @Option(
              names = "--limit",
              paramLabel = "N",
              defaultValue = "100",
              description = "At most so many (100).")
          int limit) {
    showMatches(
        client().get("/matches?limit=" + limit + "&player=" + URLEncoder.encode(player, UTF_8)));
  }

  private void showMatches(JsonNode matches) {
    say(ROW.formatted("MATCH", "GAME", "STATE", "EVENTS", "OPENED FROM", "PLAYERS"));
    for (JsonNode match : matches) {
      say(
          ROW.formatted(
              match.path("id").asText(),
              match.path("game").asText(),
              match.path("state").asText(),
              match.path("events"),
              match.path("address").asText("-"),
              match
                  .path("players")
                  .valueStream()
                  .map(JsonNode::asText)
                  .collect(Collectors.joining(", "))));
    }
  }

  @Command(description = "List the tournaments that are not over, those by invitation too.")
  void tournaments() {
    showTournaments(client().get("/tournaments"));
  }

  private void showTournaments(JsonNode tournaments) {
    say(TOURNAMENT_ROW.formatted("TOURNAMENT", "GAME", "STATE", "ENTRANTS", "MADE FROM", "NAME"));
    for (JsonNode one : tournaments) {
      say(
          TOURNAMENT_ROW.formatted(
              one.path("id").asText(),
              one.path("game").asText(),
              one.path("state").asText(),
              one.path("entrants"),
              one.path("address").asText("-"),
              one.path("name").asText()
                  + (one.hasNonNull("organiser") ? ", by " + one.path("organiser").asText() : "")));
    }
  }

  @Command(
      description =
          "List all that an address has made, or with no address, those that hold the most.")
  void made(
      @Parameters(paramLabel = "ADDRESS", arity = "0..1") @Nullable String address,
      @Option(
              names = "--remove",
              description =
                  "Then delete its accounts and tournaments for good, and abort its matches.")
          boolean remove) {
    if (address != null) {
      showMade(client().get("/made?address=" + URLEncoder.encode(address, UTF_8)));
      if (remove) {
        order("/purge", Json.object().put("address", address));
      }
    } else if (remove) {
      throw new ParameterException(spec.commandLine(), "made --remove needs an ADDRESS.");
    } else {
      showAddresses(client().get("/addresses"));
    }
  }

  private void showMade(JsonNode made) {
    list("Accounts", made.path("accounts").valueStream().map(JsonNode::asText));
    list(
        "Also",
        made.path("others")
            .propertyStream()
            .filter(kind -> kind.getValue().asInt() > 0)
            .map(kind -> kind.getKey().replace('_', ' ') + " " + kind.getValue()));
    showMatches(made.path("matches"));
    showTournaments(made.path("tournaments"));
  }

  private void showAddresses(JsonNode addresses) {
    say(ADDRESS_ROW.formatted("ADDRESS", "ACCOUNTS", "MATCHES", "TOURNAMENTS"));
    for (JsonNode one : addresses) {
      say(
          ADDRESS_ROW.formatted(
              one.path("address").asText(),
              one.path("accounts"),
              one.path("matches"),
              one.path("tournaments")));
    }
  }

  @Command(description = "List the members.")
  void members() {
    say(MEMBER_ROW.formatted("NAME", "ROLE", "GROUP", "LAST SEEN", "EMAIL"));
    for (JsonNode one : client().get("/members")) {
      say(
          MEMBER_ROW.formatted(
              one.path("name").asText(),
              one.path("role").asText(),
              one.path("group").asText("-"),
              one.path("revoked").asBoolean()
                  ? "revoked"
                  : one.path("last_seen_at").asText("never").replaceFirst("T.*", ""),
              one.path("email").asText("-")));
    }
  }

  @Command(description = "Make an account a member, or change a member. An empty value clears one.")
  void member(
      @Parameters(paramLabel = "NAME") String name,
      @Option(names = "--role", paramLabel = "ROLE", description = "player or organiser.")
          @Nullable String role,
      @Option(names = "--group", paramLabel = "GROUP") @Nullable String group,
      @Option(names = "--email", paramLabel = "EMAIL") @Nullable String email) {
    order(
        "/members",
        Json.object()
            .put("player", name)
            .put("role", role)
            .put("group", group)
            .put("email", email));
  }

  @Command(description = "Print a link that signs a person in once, within 30 days.")
  void link(@Parameters(paramLabel = "NAME") String name) {
    say(client().post("/link", Json.object().put("player", name)).path("url").asText());
  }

  @Command(description = "Print a link that opens the console once, within 15 minutes.")
  void console() {
    AdminClient client = client();
    say(
        client.url()
            + "/console#code="
            + client.post("/console/links", Json.object()).path("code").asText());
  }

  @Command(description = "Delete an account for good, with its bots and ratings.")
  void delete(@Parameters(paramLabel = "PLAYER") String player) {
    order("/delete", Json.object().put("player", player));
  }

  @Command(description = "End a match, such as m42, with no winner. Its series ends too.")
  void abort(@Parameters(paramLabel = "MATCH") String match) {
    order("/matches/" + URLEncoder.encode(match, UTF_8) + "/abort", Json.object());
  }

  @Command(description = "Close a player's line connection, or a bot's streams.")
  void disconnect(@Parameters(paramLabel = "PLAYER") String player) {
    order("/disconnect", Json.object().put("player", player));
  }

  @Command(description = "Refuse an IP address or a range, and close its connections.")
  void block(@Parameters(paramLabel = "ADDRESS") String address) {
    order("/block", Json.object().put("address", address));
  }

  @Command(description = "Lift a block.")
  void unblock(@Parameters(paramLabel = "ADDRESS") String address) {
    order("/unblock", Json.object().put("address", address));
  }

  @Command(description = "Show a stand-in for a player's or a tournament's name.")
  void hide(@Parameters(paramLabel = "NAME") String name) {
    order("/hide", Json.object().put("name", name));
  }

  @Command(description = "Show a hidden name again.")
  void unhide(@Parameters(paramLabel = "NAME") String name) {
    order("/unhide", Json.object().put("name", name));
  }

  @Command(description = "Stop all that opens an account and its bots, and disconnect them.")
  void revoke(@Parameters(paramLabel = "PLAYER") String player) {
    order("/revoke", Json.object().put("player", player));
  }

  @Command(description = "Print a new token for an account. All that opened it before stops.")
  void reissue(@Parameters(paramLabel = "PLAYER") String player) {
    say(client().post("/reissue", Json.object().put("player", player)).path("token").asText());
  }

  @Command(description = "Start no more matches, and exit once the running ones have ended.")
  void drain() {
    order("/drain", Json.object());
  }

  AdminClient client() {
    return AdminClient.of(server.installation(), url);
  }

  private void order(String path, ObjectNode body) {
    say(client().post(path, body).path("message").asText());
  }

  private void list(String title, Stream<String> items) {
    String joined = items.collect(Collectors.joining(", "));
    say(title + ": " + (joined.isEmpty() ? "none" : joined));
  }

  private void say(String line) {
    spec.commandLine().getOut().println(line);
  }
}
