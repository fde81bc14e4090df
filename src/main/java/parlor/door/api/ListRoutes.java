package parlor.door.api;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import parlor.account.Credentials;
import parlor.base.Code;
import parlor.base.HiddenNames;
import parlor.base.Names;
import parlor.base.Refusal;
import parlor.door.json.TableJson;
import parlor.door.json.TableList;
import parlor.match.Header;
import parlor.match.Ids;
import parlor.match.Match;
import parlor.match.Plan;
import parlor.match.record.Archive;
import parlor.net.http.ErrorFormat;
import parlor.net.http.Reply;
import parlor.net.http.Request;
import parlor.net.http.Routes;
import parlor.play.PlayService;
import parlor.play.Seat;
import parlor.table.message.TableSnapshot;

/** The routes that list tables and matches. */
record ListRoutes(MatchAccess access, Archive archive) {
  private static final int MAX_PAGE = 1_000;

  private static final long USUAL_MATCHES = 50;

  void addTo(Routes.Group routes) {
    routes
        .get("/api/tables", request -> tables(request).now())
        .get("/api/tables/{t}", this::table)
        .get("/api/tables/{t}/matches", this::matchesOfTable)
        .get("/api/matches", this::finished);
  }

  private Reply tables(Request request) {
    Credentials credentials = access.credentials(request);
    TableList listing = new TableList(access.play());
    access.play().seen(credentials);
    return Reply.json(
        200,
        listing.page(credentials, before(request, "t"), limit(request, TableList.USUAL_LENGTH)));
  }

  private CompletableFuture<Reply> table(Request request) {
    Credentials credentials = access.credentials(request);
    Optional<TableSnapshot> open = admitted(request, credentials);
    if (open.isPresent()) {
      return describe(open.get(), credentials, false).now();
    }
    long table = Ids.parseTable(request.path("t"));
    return archive
        .ofTable(table)
        .thenCompose(
            finished -> {
              OptionalLong last =
                  finished.stream()
                      .map(Archive.Summary::header)
                      .filter(header -> access.play().admits(header.plan(), credentials))
                      .mapToLong(Header::id)
                      .max();
              return last.isEmpty()
                  ? archive.hasDeletedOf(table).thenApply(ListRoutes::missing)
                  : access
                      .play()
                      .find(last.getAsLong(), credentials)
                      .thenApply(
                          found ->
                              describe(found.orElseThrow(TableList::noTable), credentials, true));
            });
  }

  private static Reply missing(boolean wasDeleted) {
    return ErrorFormat.STANDARD.refused(
        wasDeleted
            ? new Refusal(
                Code.NOT_FOUND, "This table has closed, and its matches have been deleted.")
            : TableList.noTable());
  }

  private Reply describe(TableSnapshot now, Credentials credentials, boolean closed) {
    Plan plan = now.match().plan();
    Optional<Integer> seat = access.play().seatIn(now, credentials).map(Seat::number);
    return Reply.json(
        200,
        TableJson.tableWithSettings(now)
            .put("seat", seat.orElse(null))
            .put("undo", seat.filter(plan::allowsUndo).isPresent())
            .put("tournament", plan.kind() == Plan.Kind.TOURNAMENT)
            .put("watch", plan.watchToken().orElse(null))
            .put("commitment", now.match().header().commitment())
            .put("closed", closed));
  }

  private Optional<TableSnapshot> admitted(Request request, Credentials credentials) {
    PlayService play = access.play();
    Optional<TableSnapshot> table =
        play.table(Ids.parseTable(request.path("t")))
            .filter(found -> play.admits(found.match().plan(), credentials));
    table.ifPresent(found -> play.seenAt(found, credentials));
    return table;
  }

  private CompletableFuture<Reply> matchesOfTable(Request request) {
    Credentials credentials = access.credentials(request);
    // Memory is read first: a match that leaves it meanwhile is in the archive by then.
    Optional<Match> shown = admitted(request, credentials).map(TableSnapshot::match);
    return archive
        .ofTable(Ids.parseTable(request.path("t")))
        .thenApply(
            finished -> {
              Map<Integer, ObjectNode> byNumber = new TreeMap<>();
              finished.stream()
                  .filter(summary -> access.play().admits(summary.header().plan(), credentials))
                  .forEach(summary -> byNumber.put(summary.header().number(), listed(summary)));
              shown.ifPresent(
                  match -> byNumber.putIfAbsent(match.header().number(), TableJson.listed(match)));
              if (byNumber.isEmpty()) {
                throw TableList.noTable();
              }
              return Reply.json(200, byNumber.values());
            });
  }

  private CompletableFuture<Reply> finished(Request request) {
    return history(request)
        .thenApply(found -> Reply.json(200, found.stream().map(this::listed).toList()));
  }

  private CompletableFuture<List<Archive.Summary>> history(Request request) {
    HiddenNames hiddenNames = access.accounts().hiddenNames();
    Optional<String> exact = name(request, "player");
    Optional<String> words = name(request, "search");
    String game = request.query("game").orElse(null);
    long before = before(request, "m");
    int limit = limit(request, USUAL_MATCHES);
    if (exact.isPresent() && words.isPresent()) {
      throw new Refusal(Code.BAD_REQUEST, "Send \"player\" or \"search\", not both.");
    }
    // The index has the name behind a stand-in, so that is looked up whole.
    if (words.isPresent() && !HiddenNames.looksLikeStandIn(words.get())) {
      return archive.search(new Archive.NameQuery(words.get(), hiddenNames, game, before, limit));
    }
    Optional<String> name = exact.or(() -> words);
    String player = name.flatMap(hiddenNames::behind).map(this::historyKey).orElse(null);
    return name.isPresent() && player == null
        ? CompletableFuture.completedFuture(List.of())
        : archive.search(new Archive.Query(player, game, before, limit));
  }

  private static Optional<String> name(Request request, String parameter) {
    return request.query(parameter).map(String::strip).map(Names::unnumbered);
  }

  private ObjectNode listed(Archive.Summary summary) {
    return TableJson.listed(summary, access.accounts().hiddenNames());
  }

  private String historyKey(String name) {
    return access
        .accounts()
        .byOwnName(name)
        .map(account -> account.player().historyKey())
        .orElse(name);
  }

  private static int limit(Request request, long usual) {
    return request.queryNumber("limit", 1, MAX_PAGE).orElse(usual).intValue();
  }

  /** An id with its letter, as lists show it, or without. */
  private static long before(Request request, String letter) {
    String id = request.query("before").orElse(null);
    if (id == null) {
      return Long.MAX_VALUE;
    }
    if (!id.matches(letter + "?[0-9]{1,18}")) {
      throw new Refusal(
          Code.BAD_REQUEST,
          "The parameter \"before\" must be an id from the list, such as " + letter + "42.");
    }
    return Long.parseLong(id.replace(letter, ""));
  }
}
