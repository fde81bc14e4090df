package parlor.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Proxy;
import java.net.URI;
import java.net.URLConnection;
import java.util.List;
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
        run(parlor, loop, report);
      }
    }
  }

  private static void run(Parlor parlor, Loop loop, Report report) {
    report.time(
        "import " + CLASS + " with QR codes, the server's first request",
        1,
        unused -> upload(parlor, "/admin/import?qr=true", roster("Pupil", CLASS)));
    String school = roster("Student", Roster.MAX_PEOPLE);
    String imported =
        report.time("import 5,000", 1, unused -> upload(parlor, "/admin/import", school));
    report.time(
        "import them again with QR codes",
        1,
        unused -> upload(parlor, "/admin/import?qr=true", school));
    try (Caller caller = new Caller(loop, parlor.port())) {
      signIn(caller, Json.object(imported).findValuesAsText("code"), report);
    }
  }

  private static void signIn(Caller caller, List<String> codes, Report report) {
    String last =
        report.time(
            "sign in by a link",
            REPEATS,
            at -> caller.post("/api/sign-in", "{\"code\": \"" + codes.get(at) + "\"}").answer());
    String member = Caller.bearer(Json.object(last).path("token").asText());
    report.time("GET /api/me", REPEATS, unused -> caller.get("/api/me", member).answer());
    report.time(
        "make a link with its QR code",
        REPEATS,
        unused -> caller.post("/api/sign-in/links", member, "").answer());
    caller.post("/api/me/password", member, "{" + PASSWORD + "}").answer();
    String signIn = "{\"name\": " + Json.object(last).path("name") + ", " + PASSWORD + "}";
    report.time(
        "sign in by password", CLASS, unused -> caller.post("/api/sign-in", signIn).answer());
  }

  /** The benchmark's own client has no room for so long a body. */
  private static String upload(Parlor parlor, String path, String csv) {
    try {
      URLConnection http =
          URI.create("http://127.0.0.1:" + parlor.port() + path)
              .toURL()
              .openConnection(Proxy.NO_PROXY);
      http.setRequestProperty("Authorization", "Bearer operator");
      http.setDoOutput(true);
      http.getOutputStream().write(csv.getBytes(UTF_8));
      return new String(http.getInputStream().readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String roster(String kind, int people) {
    return IntStream.range(0, people)
        .mapToObj(
            number -> "%s;%s;%1$s%2$s@example.org;set %s".formatted(kind, number, number / CLASS))
        .collect(Collectors.joining("\r\n", "First name;Surname;Email;Group\r\n", ""));
  }
}
