package parlor.door.line;

import static java.util.concurrent.CompletableFuture.failedFuture;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import parlor.base.Code;
import parlor.base.Json;
import parlor.base.Refusal;
import parlor.base.Spelling;
import parlor.door.net.Fields;
import parlor.table.Ids;

/** Every command, by name. It is filled before the server listens, and only read from then on. */
final class Commands {
  private static final String HELP = "REQ 1 session.help";
  private static final String SOME_MATCH = "m42";

  private final Map<String, Command> byName = new LinkedHashMap<>();

  Commands() {
    add(
        "session.help",
        Command.Needs.NOTHING,
        "",
        "list the commands",
        call -> help(call.client()).now());
  }

  Commands add(
      String name, Command.Needs needs, String data, String purpose, Command.Handler handler) {
    byName.put(name, new Command(name, needs, data, purpose, handler));
    return this;
  }

  /** Serves a request. The future fails with what {@link #rejection} can word. */
  CompletableFuture<Answer> run(Client client, RequestLine line) {
    try {
      if (line.fault() != null) {
        throw new Refusal(Code.BAD_REQUEST, line.fault());
      }
      Command command = find(client, line);
      Fields data = line.fields();
      check(client, line, command);
      long match = line.match() == null ? Ids.NONE : Ids.parseMatch(line.match());
      return command.handler().run(new Call(client, command.name(), match, data));
    } catch (RuntimeException failure) {
      return failedFuture(failure);
    }
  }

  Rejection rejection(Client client, RequestLine line, Throwable failure) {
    return Rejection.of(failure, example(client, line));
  }

  private Command find(Client client, RequestLine line) {
    Command command = byName.get(line.command());
    if (command != null) {
      return command;
    }
    throw new Rejection(
        LineCode.UNKNOWN_COMMAND,
        "There is no command "
            + Spelling.quote(line.command())
            + ". "
            + nearest(line.command())
                .map(name -> "Did you mean \"" + name + "\"?")
                .orElse("session.help lists them."),
        example(client, line));
  }

  private void check(Client client, RequestLine line, Command command) {
    Command.Needs needs = command.needs();
    if (needs != Command.Needs.NOTHING && !client.saidHello()) {
      throw new Rejection(LineCode.HELLO_REQUIRED, "Say hello first.", Examples.HELLO);
    }
    if (needs.compareTo(Command.Needs.LOGIN) >= 0 && client.session().isEmpty()) {
      throw new Rejection(LineCode.AUTH_FAILED, "Log in first.", Examples.LOGIN);
    }
    if (needs == Command.Needs.MATCH_ID && line.match() == null) {
      throw new Refusal(
          Code.BAD_REQUEST,
          "The match id is missing: it goes between the request's id and the command.");
    }
  }

  /** The command that was meant, also if its first half was left out. */
  private Optional<String> nearest(String typed) {
    String ending = "." + typed.toLowerCase(Locale.ROOT);
    return byName.keySet().stream()
        .filter(name -> name.endsWith(ending))
        .findFirst()
        .or(() -> Spelling.nearest(typed, byName.keySet()));
  }

  private String example(Client client, RequestLine line) {
    String name = byName.containsKey(line.command()) ? line.command() : null;
    Command command = byName.get(name != null ? name : nearest(line.command()).orElse(""));
    if (command != null) {
      return example(client, command);
    }
    return line.fault() == null ? HELP : nextStep(client);
  }

  /** One that fits the client's match, if it is in one. */
  private static String example(Client client, Command command) {
    Optional<Place> playing = client.session().flatMap(Session::playing);
    if (command.name().equals(RequestLine.ACTION) && playing.isPresent()) {
      return actionLine(playing.get());
    }
    return command.example(playing.map(place -> Ids.match(place.party().id())).orElse(SOME_MATCH));
  }

  /** What someone who types no request at all, such as a bare move, most likely wants. */
  private static String nextStep(Client client) {
    if (client.session().isEmpty()) {
      return client.saidHello() ? Examples.LOGIN : Examples.HELLO;
    }
    return client.session().flatMap(Session::playing).map(Commands::actionLine).orElse(HELP);
  }

  private static String actionLine(Place place) {
    return Screen.actionLines(place.party().match(), place.seat()).get(0);
  }

  private Answer help(Client client) {
    ObjectNode data = Json.object();
    ArrayNode listed = data.putArray("commands");
    List<String> text = new ArrayList<>();
    for (Command command : byName.values()) {
      String example = example(client, command);
      listed
          .addObject()
          .put("command", command.name())
          .put("purpose", command.purpose())
          .put("example", example);
      text.add("To " + command.purpose() + ":");
      text.add(Screen.toType(example));
    }
    return new Answer(data, text);
  }
}
