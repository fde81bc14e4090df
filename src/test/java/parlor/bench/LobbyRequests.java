package parlor.bench;

import java.io.IOException;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import parlor.base.Json;

/** Finding a match, on a server where a class is online, and on one where a school is. */
final class LobbyRequests {
  private static final int REPEATS = 1_000;
  private static final String GAME = "{\"game\": \"connect4\"}";

  private LobbyRequests() {}

  static void run(Setup setup, Loop loop, Report report) throws IOException {
    for (int round = 0; round < setup.rounds(); round++) {
      for (int online : List.of(30, 5_000)) {
        try (Parlor parlor = Parlor.start(setup);
            Caller caller = new Caller(loop, parlor.port())) {
          List<String> people =
              IntStream.range(0, online)
                  .mapToObj(number -> comeOnline(caller, "P" + number))
                  .toList();
          IntFunction<String> person = at -> people.get(at % online);
          String size = ", " + Report.count(online) + " online";
          // Reads go first, since an offer that has ended stays in the activity for a while.
          List<Report> warmUpThenCounted = List.of(new Report(), report);
          warmUpThenCounted.forEach(figures -> read(caller, person, figures, size));
          warmUpThenCounted.forEach(figures -> meet(caller, person, online, figures, size));
        }
      }
    }
  }

  /** Each has a match against the house. */
  private static String comeOnline(Caller caller, String name) {
    String person =
        Caller.bearer(field(caller.post("/api/accounts", "{\"name\": \"" + name + "\"}"), "token"));
    caller.post("/api/games", person, GAME).answer();
    caller.get("/api/activity", person).answer();
    return person;
  }

  private static void read(Caller caller, IntFunction<String> person, Report report, String size) {
    report.time(
        "GET /api/activity" + size,
        10 * REPEATS,
        at -> caller.get("/api/activity", person.apply(at)).answer());
    report.time(
        "GET /api/lobby" + size,
        REPEATS,
        at -> caller.get("/api/lobby", person.apply(at)).answer());
  }

  private static void meet(
      Caller caller, IntFunction<String> person, int online, Report report, String size) {
    report.time(
        "two wait, meet, and one gives up" + size,
        REPEATS,
        at -> {
          caller.post("/api/lobby/wait", person.apply(at), GAME).answer();
          return giveUp(
              caller,
              field(caller.post("/api/lobby/wait", person.apply(at + 1), GAME), "table"),
              person.apply(at));
        });
    report.time(
        "a challenge is made, accepted and given up" + size,
        REPEATS,
        at -> {
          String body = "{\"game\": \"connect4\", \"opponent\": \"P" + (at + 1) % online + "\"}";
          String offer = field(caller.post("/api/challenges", person.apply(at), body), "offer");
          return giveUp(
              caller,
              field(
                  caller.post("/api/offers/" + offer + "/accept", person.apply(at + 1), ""),
                  "table"),
              person.apply(at));
        });
  }

  private static String giveUp(Caller caller, String table, String person) {
    return caller.post("/api/tables/" + table + "/matches/1/forfeit", person, "").answer();
  }

  private static String field(Caller asked, String name) {
    return Json.object(asked.answer()).path(name).asText();
  }
}
