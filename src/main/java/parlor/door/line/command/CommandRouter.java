package parlor.door.line.command;

import static java.util.concurrent.CompletableFuture.failedFuture;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import parlor.account.Members;
import parlor.base.Code;
import parlor.base.Json;
import parlor.base.Refusal;
import parlor.base.Spelling;
import parlor.door.line.feed.TextScreen;
import parlor.door.line.session.LineSession;
import parlor.door.line.session.SeatBinding;
import parlor.door.line.wire.Answer;
import parlor.door.line.wire.ErrorCode;
import parlor.door.line.wire.Examples;
import parlor.door.line.wire.LineError;
import parlor.door.line.wire.RequestLine;
import parlor.match.Ids;
import parlor.net.json.Fields;

/** Every command, by name. It is filled before the server listens, and only read from then on. */
public final class CommandRouter {
  private static final String HELP = "REQ 1 session.help";
  private static final String SOME_MATCH = "m42";

  /** All that a stranger may ask once logged in, where a server is for members. */
  private static final Set<String> WATCHING =
      Set.of(
          "lobby.list",
          "game.watch",
          "game.unwatch",
          "game.view",
          "tournament.list",
          "tournament.standings");

  private final Members members;
  private final Map<String, LineCommand> byName = new LinkedHashMap<>();

  public CommandRouter(Members members) {
    this.members = members;
    add(
        "session.help",
        LineCommand.Needs.NOTHING,
        "",
        "list the commands",
        call -> help(call.client()).now());
  }

  CommandRouter add(
      String name,
      LineCommand.Needs needs,
      String data,
      String purpose,
      LineCommand.Handler handler) {
    byName.put(name, new LineCommand(name, needs, data, purpose, handler));
    return this;
  }

  /** Serves a request. The future fails with what {@link #error} can word. */
  CompletableFuture<Answer> run(LineConnection client, RequestLine line) {
    try {
      if (line.fault() != null) {
        throw new Refusal(Code.BAD_REQUEST, line.fault());
      }
      LineCommand command = find(client, line);
      Fields data = line.fields();
      check(client, line, command);
      long match = line.match() == null ? Ids.NONE : Ids.parseMatch(line.match());
      return command.handler().run(new CommandCall(client, command.name(), match, data));
    } catch (RuntimeException failure) {
      return failedFuture(failure);
    }
  }

  LineError error(LineConnection client, RequestLine line, Throwable failure) {
    return LineError.of(failure, example(client, line));
  }

  private LineCommand find(LineConnection client, RequestLine line) {
    LineCommand command = byName.get(line.command());
    if (command != null) {
      return command;
    }
    throw new LineError(
        ErrorCode.UNKNOWN_COMMAND,
        "There is no command "
            + Spelling.quote(line.command())
            + ". "
            + nearest(line.command())
                .map(name -> "Did you mean \"" + name + "\"?")
                .orElse("session.help lists them."),
        example(client, line));
  }

  private void check(LineConnection client, RequestLine line, LineCommand command) {
    LineCommand.Needs needs = command.needs();
    if (needs != LineCommand.Needs.NOTHING && !client.saidHello()) {
      throw new LineError(ErrorCode.HELLO_REQUIRED, "Say hello first.", Examples.HELLO);
    }
    if (needs.compareTo(LineCommand.Needs.LOGIN) >= 0 && client.session().isEmpty()) {
      if (client.speaksWords() && isOpenToAnyone(command)) {
        return;
      }
      throw new LineError(ErrorCode.AUTH_FAILED, "Log in first.", Examples.LOGIN)
          .inWords(
              members.settings().only()
                  ? "This server is for its members. " + Examples.SIGN_IN_WORDS
                  : "First say who you are, such as: name Ada");
    }
    if (needs.compareTo(LineCommand.Needs.LOGIN) >= 0 && !WATCHING.contains(command.name())) {
      members.requireMayPlay(client.session().orElseThrow().player().id());
    }
    if (needs == LineCommand.Needs.MATCH_ID && line.match() == null) {
      throw new Refusal(
          Code.BAD_REQUEST,
          "The match id is missing: it goes between the request's id and the command.");
    }
  }

  /** Whether a person may look at this before they give a name. */
  private boolean isOpenToAnyone(LineCommand command) {
    return switch (command.name()) {
      case "lobby.list" -> members.mayWatch(null);
      case "lobby.who" -> members.mayPlay(null);
      default -> false;
    };
  }

  /** The command that was meant, also if its first half was left out. */
  private Optional<String> nearest(String typed) {
    String ending = "." + typed.toLowerCase(Locale.ROOT);
    return byName.keySet().stream()
        .filter(name -> name.endsWith(ending))
        .findFirst()
        .or(() -> Spelling.nearest(typed, byName.keySet()));
  }

  private String example(LineConnection client, RequestLine line) {
    String name = byName.containsKey(line.command()) ? line.command() : null;
    LineCommand command = byName.get(name != null ? name : nearest(line.command()).orElse(""));
    if (command != null) {
      return example(client, command);
    }
    return line.fault() == null ? HELP : nextStep(client);
  }

  /** One that fits the client's match, if it is in one. */
  private static String example(LineConnection client, LineCommand command) {
    Optional<SeatBinding> playing = client.session().flatMap(LineSession::playing);
    if (command.name().equals(RequestLine.ACTION) && playing.isPresent()) {
      return actionLine(playing.get());
    }
    return command.example(
        playing.map(binding -> Ids.match(binding.followed().id())).orElse(SOME_MATCH));
  }

  /** What someone who types no request at all, such as a bare move, most likely wants. */
  private static String nextStep(LineConnection client) {
    if (client.session().isEmpty()) {
      return client.saidHello() ? Examples.LOGIN : Examples.HELLO;
    }
    return client
        .session()
        .flatMap(LineSession::playing)
        .map(CommandRouter::actionLine)
        .orElse(HELP);
  }

  private static String actionLine(SeatBinding binding) {
    return TextScreen.actionLines(binding.followed().match(), binding.seat()).get(0);
  }

  private Answer help(LineConnection client) {
    ObjectNode data = Json.object();
    ArrayNode listed = data.putArray("commands");
    List<String> text = new ArrayList<>();
    for (LineCommand command : byName.values()) {
      String example = example(client, command);
      listed
          .addObject()
          .put("command", command.name())
          .put("purpose", command.purpose())
          .put("example", example);
      text.add("To " + command.purpose() + ":");
      text.add(TextScreen.toType(example));
    }
    return new Answer(data, text);
  }
}
