package parlor.door.spectate;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import parlor.account.Claim;
import parlor.base.Code;
import parlor.base.HiddenNames;
import parlor.base.Refusal;
import parlor.door.net.Reply;
import parlor.door.net.Request;
import parlor.door.net.Routes;
import parlor.play.PlayService;
import parlor.play.Seat;
import parlor.table.Archive;
import parlor.table.Header;
import parlor.table.Ids;
import parlor.table.Match;
import parlor.table.Plan;
import parlor.table.Standing;

/** The routes that list tables and matches. */
public record ListRoutes(Access access, Archive archive) {
  private static final int MAX_PAGE = 1_000;

  private static final long USUAL_MATCHES = 50;

  public void addTo(Routes.Group routes) {
    routes
        .get("/api/tables", request -> tables(request).now())
        .get("/api/tables/{t}", this::table)
        .get("/api/tables/{t}/matches", this::matchesOfTable)
        .get("/api/matches", this::finished);
  }

  private Reply tables(Request request) {
    Claim claim = access.claim(request);
    Listing listing = new Listing(access.play());
    access.play().seen(claim);
    return Reply.json(
        200, listing.page(claim, before(request, "t"), limit(request, Listing.USUAL_LENGTH)));
  }

  private CompletableFuture<Reply> table(Request request) {
    Claim claim = access.claim(request);
    Optional<Standing> open = admitted(request, claim);
    if (open.isPresent()) {
      return describe(open.get(), claim, false).now();
    }
    return archive
        .ofTable(Ids.parseTable(request.path("t")))
        .thenCompose(
            finished ->
                access
                    .play()
                    .find(
                        finished.stream()
                            .map(Archive.Summary::header)
                            .filter(header -> access.play().admits(header.plan(), claim))
                            .mapToLong(Header::id)
                            .max()
                            .orElseThrow(Listing::noTable),
                        claim))
        .thenApply(last -> describe(last.orElseThrow(Listing::noTable), claim, true));
  }

  private Reply describe(Standing now, Claim claim, boolean closed) {
    Plan plan = now.match().plan();
    Optional<Integer> seat = access.play().seatIn(now, claim).map(Seat::number);
    return Reply.json(
        200,
        Shapes.tableWithTerms(now)
            .put("seat", seat.orElse(null))
            .put("undo", seat.filter(plan::allowsUndo).isPresent())
            .put("tournament", plan.kind() == Plan.Kind.EVENT)
            .put("watch", plan.watchToken().orElse(null))
            .put("commitment", now.match().header().commitment())
            .put("closed", closed));
  }

  private Optional<Standing> admitted(Request request, Claim claim) {
    PlayService play = access.play();
    Optional<Standing> table =
        play.table(Ids.parseTable(request.path("t")))
            .filter(found -> play.admits(found.match().plan(), claim));
    table.ifPresent(found -> play.seenAt(found, claim));
    return table;
  }

  private CompletableFuture<Reply> matchesOfTable(Request request) {
    Claim claim = access.claim(request);
    // Memory is read first: a match that leaves it meanwhile is in the archive by then.
    Optional<Match> shown = admitted(request, claim).map(Standing::match);
    return archive
        .ofTable(Ids.parseTable(request.path("t")))
        .thenApply(
            finished -> {
              Map<Integer, ObjectNode> byNumber = new TreeMap<>();
              finished.stream()
                  .filter(summary -> access.play().admits(summary.header().plan(), claim))
                  .forEach(
                      summary -> byNumber.put(summary.header().number(), Shapes.listed(summary)));
              shown.ifPresent(
                  match -> byNumber.putIfAbsent(match.header().number(), Shapes.listed(match)));
              if (byNumber.isEmpty()) {
                throw Listing.noTable();
              }
              return Reply.json(200, byNumber.values());
            });
  }

  private CompletableFuture<Reply> finished(Request request) {
    Optional<String> name = request.query("player");
    String player = name.flatMap(HiddenNames::behind).map(this::historyKey).orElse(null);
    Archive.Query query =
        new Archive.Query(
            player,
            request.query("game").orElse(null),
            before(request, "m"),
            limit(request, USUAL_MATCHES));
    if (name.isPresent() && player == null) {
      return Reply.json(200, List.of()).now();
    }
    return archive
        .search(query)
        .thenApply(found -> Reply.json(200, found.stream().map(Shapes::listed).toList()));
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
