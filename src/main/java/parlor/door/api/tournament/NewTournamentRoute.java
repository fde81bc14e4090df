package parlor.door.api.tournament;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import parlor.base.Code;
import parlor.base.Json;
import parlor.base.RateLimit;
import parlor.base.Refusal;
import parlor.base.concurrent.BoundedPool;
import parlor.game.GameInfo;
import parlor.match.Script;
import parlor.net.http.Reply;
import parlor.net.http.Request;
import parlor.net.json.Fields;
import parlor.tournament.Format;
import parlor.tournament.Tournament;
import parlor.tournament.TournamentSetup;
import parlor.tournament.service.TournamentService;

/** {@code POST /api/tournaments}. It runs on I/O threads. */
record NewTournamentRoute(
    TournamentService tournaments,
    TournamentCallers callers,
    RateLimit creations,
    BoundedPool slowWork) {
  private static final long TURN_LIMIT_SECONDS = 30;

  CompletableFuture<Reply> create(Request request) {
    String organiser = callers.requireId(request);
    if (!organiser.equals(Tournament.ADMIN)
        && !callers.accounts().members().mayOrganise(organiser)) {
      throw needsRole("On this server, making a tournament");
    }
    Fields body = request.body();
    String address = request.address();
    return setup(body, organiser)
        .thenCompose(
            setup -> {
              creations.take(address);
              return tournaments.create(
                  organiser, address, setup, body.optionalTexts("house").orElse(List.of()));
            })
        .thenApply(
            made ->
                Reply.json(
                    201,
                    Invitations.addTo(Json.object().put("id", made.id()), made.head(), request)
                        .put("projector_url", Invitations.projectorUrl(made.head(), request))));
  }

  private static Refusal needsRole(String what) {
    return new Refusal(
        Code.FORBIDDEN,
        what + " needs the organiser role. Whoever runs the server can give it to you.");
  }

  private CompletableFuture<TournamentSetup> setup(Fields body, String organiser) {
    Optional<String> group = body.optionalText("group");
    if (group.isEmpty()) {
      return completedFuture(setupFor(null, body));
    }
    if (!tournaments.access().hasOrganiserRole(organiser)) {
      throw needsRole("A tournament for a group");
    }
    Groups groups = new Groups(callers.accounts().members());
    return slowWork.supply(
        () -> setupFor(groups.require(group.get(), Code.BAD_REQUEST).name(), body));
  }

  private TournamentSetup setupFor(@Nullable String group, Fields body) {
    String name = TournamentSetup.cleanName(body.text("name"), callers.accounts().hiddenNames());
    GameInfo game = tournaments.game(body.text("game"));
    Format format = Format.of(body.text("format"));
    Optional<Integer> rounds =
        body.optionalNumber("rounds", 1, TournamentSetup.MAX_ROUNDS).map(Long::intValue);
    int seats = seats(game, body);
    if (rounds.isPresent() && format != Format.SWISS && !isDrawn(format, seats)) {
      throw body.invalid(
          "rounds",
          "is for a Swiss tournament, or a round robin with three or more seats: the entrants decide those of this "
              + format.word());
    }
    return new TournamentSetup(
        name,
        game.id(),
        format,
        rounds.orElse(null),
        body.optionalNumber("games_per_pairing", 1, TournamentSetup.MAX_GAMES_PER_PAIRING)
            .orElse(usualGames(format, seats))
            .intValue(),
        body.optionalNumber("turn_limit", 1, TournamentSetup.MAX_TURN_LIMIT_SECONDS)
            .orElse(TURN_LIMIT_SECONDS)
            .intValue(),
        body.optionalFlag("invite_only").orElse(false),
        body.optionalFlag("rated").orElse(false),
        group,
        body.optionalNumber("opening", 0, Script.MAX_OPENING).orElse(0L).intValue(),
        seats,
        game.minSeats());
  }

  /** One in each seat. A round robin's draw sees to that by itself, over several larger tables. */
  private static long usualGames(Format format, int seats) {
    return isDrawn(format, seats) ? 1 : seats;
  }

  private static boolean isDrawn(Format format, int seats) {
    return format == Format.ROUND_ROBIN && seats > 2;
  }

  private static int seats(GameInfo game, Fields body) {
    int seats =
        body.optionalNumber("seats", Integer.MIN_VALUE, Integer.MAX_VALUE)
            .map(Long::intValue)
            .orElse(game.minSeats());
    game.requireSeats(seats);
    return seats;
  }
}
