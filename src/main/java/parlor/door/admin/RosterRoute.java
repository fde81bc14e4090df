package parlor.door.admin;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import parlor.account.roster.Roster;
import parlor.account.roster.RosterImport;
import parlor.account.signin.SignInLinks;
import parlor.base.Spelling;
import parlor.door.json.Csv;
import parlor.door.json.QrCode;
import parlor.net.http.Reply;
import parlor.net.http.Request;
import parlor.net.http.Routes;
import parlor.net.json.JsonPieces;

/** Takes a roster as its body, and answers with each person's link. */
record RosterRoute(AdminDoor.Parts parts) implements Routes.Handler {
  /** What a row keeps in memory while the reply is sent, its line of the CSV included. */
  private static final int ROW_BYTES = 600;

  /** Only the operator may have the server hold a long body. */
  @Override
  public int maxBodyBytes(Request headers) {
    return AdminDoor.isOperator(parts.token(), headers)
        ? Roster.MAX_BYTES
        : Routes.Handler.super.maxBodyBytes(headers);
  }

  @Override
  public CompletableFuture<Reply> handle(Request request) {
    AdminDoor.requireOperator(parts.token(), request);
    return parts
        .roster()
        .run(request.text())
        .thenCompose(rows -> parts.slowWork().supply(() -> reply(request, rows)));
  }

  private Reply reply(Request request, List<RosterImport.Imported> rows) {
    long known = rows.stream().filter(RosterImport.Imported::known).count();
    ObjectNode json =
        AdminDoor.noted(
            "Imported a roster. New members: %s, known already: %s."
                .formatted(rows.size() - known, known));
    rows.stream()
        .filter(RosterImport.Imported::differs)
        .map(RosterRoute::note)
        .forEach(json.putArray("notes")::add);
    String baseUrl = request.baseUrl();
    List<String> columns =
        request.queryFlag("email") ? List.of("name", "link", "email") : List.of("name", "link");
    json.put("csv", Csv.text(columns, rows.stream().map(row -> member(row, baseUrl, false))));
    boolean drawn = request.queryFlag("qr");
    json.set("members", JsonPieces.list(rows.stream().map(row -> member(row, baseUrl, drawn))));
    return Reply.jsonInPieces(json, parts.slowWork(), rows, (long) ROW_BYTES * rows.size());
  }

  private ObjectNode member(RosterImport.Imported row, String baseUrl, boolean drawn) {
    Optional<SignInLinks.Made> link =
        parts.links().operatorsLink(row.account()).filter(made -> !row.mayBeNamesake());
    Optional<String> url = link.map(made -> made.url(baseUrl));
    return MemberRoutes.member(row.account())
        .put("new", !row.known())
        .put("link", url.orElse(null))
        .put("code", link.map(SignInLinks.Made::code).orElse(null))
        .put("qr", drawn ? url.map(QrCode::dataUri).orElse(null) : null);
  }

  private static String note(RosterImport.Imported row) {
    return "Row "
        + row.entry().row()
        + " differs from the member "
        + Spelling.quote(row.account().name())
        + ", who stays as before."
        + (row.mayBeNamesake()
            ? " It gets no link: if it is another person, give it another name."
            : "");
  }
}
