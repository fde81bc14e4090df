package parlor.bench;

import java.io.IOException;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import parlor.account.roster.Roster;
import parlor.base.Json;

/** The first day of a term, on a new server for members: rosters, links and passwords. */
final class Enrolment {
  private static final int CLASS = 30;
  private static final int REPEATS = 2_000;
  private static final String PASSWORD = "\"password\": \"tea at four\"";

  private Enrolment() {}

  static void run(Setup setup, Loop loop, Report report) throws IOException {
    for (int round = 0; round < setup.rounds(); round++) {
      try (Parlor parlor =
          Parlor.start(
              setup, setup.newFolder(), List.of("members.only=true", "admin.token=operator"))) {
        run(new Caller(loop, parlor.port()), report);
      }
    }
  }

  private static void run(Caller caller, Report report) {
    String operator = bearer("operator");
    time(
        report,
        "import " + CLASS + " with QR codes, the server's first request",
        1,
        unused -> caller.post("/admin/import?qr=true", operator, roster("Pupil", CLASS)).answer());
    String school = roster("Student", Roster.MAX_PEOPLE);
    String imported =
        time(
            report,
            "import 5,000",
            1,
            unused -> caller.post("/admin/import", operator, school).answer());
    time(
        report,
        "import them again with QR codes",
        1,
        unused -> caller.post("/admin/import?qr=true", operator, school).answer());
    List<String> codes = Json.object(imported).findValuesAsText("code");
    String last =
        time(
            report,
            "sign in by a link",
            REPEATS,
            at -> caller.post("/api/sign-in", "{\"code\": \"" + codes.get(at) + "\"}").answer());
    String member = bearer(Json.object(last).path("token").asText());
    time(report, "GET /api/me", REPEATS, unused -> caller.get("/api/me", member).answer());
    time(
        report,
        "make a link with its QR code",
        REPEATS,
        unused -> caller.post("/api/sign-in/links", member, "").answer());
    caller.post("/api/me/password", member, "{" + PASSWORD + "}").answer();
    String signIn = "{\"name\": " + Json.object(last).path("name") + ", " + PASSWORD + "}";
    time(
        report,
        "sign in by password",
        CLASS,
        unused -> caller.post("/api/sign-in", signIn).answer());
  }

  /** One after another. Gives the last answer. */
  private static String time(Report report, String name, int count, IntFunction<String> request) {
    long start = System.nanoTime();
    String last = "";
    for (int at = 0; at < count; at++) {
      last = request.apply(at);
    }
    report.add(name + " (ms)", (System.nanoTime() - start) / 1e6 / count);
    return last;
  }

  private static String bearer(String token) {
    return "Authorization: Bearer " + token + "\r\n";
  }

  private static String roster(String kind, int people) {
    return IntStream.range(0, people)
        .mapToObj(
            number -> "%s;%s;%1$s%2$s@example.org;set %s".formatted(kind, number, number / CLASS))
        .collect(Collectors.joining("\r\n", "First name;Surname;Email;Group\r\n", ""));
  }
}
