package parlor.bots.hosted;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.base.Time;
import parlor.base.Tokens;
import parlor.bots.handin.BuiltBot;
import parlor.game.Game;
import parlor.game.Reason;
import parlor.match.Match;
import parlor.match.Outcome;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.match.TimeControl;
import parlor.match.conduct.Fault;
import parlor.play.PlayService;
import parlor.table.message.TableChange;
import parlor.table.message.TableCommand;
import parlor.table.message.TableListener;
import parlor.table.message.TableSnapshot;

/** Tries each upload in a private match against the house's random player. For any thread. */
public final class Trials implements TableListener {
  static final Duration TURN_LIMIT = Duration.ofSeconds(10);

  /** Someone waits for the result, so after this long one legal move is proof enough. */
  static final Duration LENGTH = Duration.ofSeconds(10);

  private static final Duration LOOK = Duration.ofSeconds(1);

  private final PlayService play;
  private final HostedPrograms programs;
  private final Time time;

  /** By the id of the player on trial. */
  private final Map<String, CompletableFuture<Match>> running = new ConcurrentHashMap<>();

  Trials(PlayService play, HostedPrograms programs, Time time) {
    this.play = play;
    this.programs = programs;
    this.time = time;
  }

  /** Whether this seat was that of a person's upload, which may never have become a bot. */
  public static boolean wasOf(String ownerId, Player seat) {
    return seat.id().startsWith(idsOf(ownerId));
  }

  private static String idsOf(String ownerId) {
    return "trial:" + ownerId + ":";
  }

  /** It fails with a {@link Refusal} that tells the bot's fault, if it has one. */
  CompletableFuture<TrialResult> run(
      Hosting.Submission submission, String name, int version, Game<?> game, BuiltBot built) {
    Player bot = Player.run(idsOf(submission.owner().id()) + Tokens.randomHex(8), name, version);
    List<Player> seats = new ArrayList<>(List.of(bot));
    seats.addAll(Collections.nCopies(game.info().minSeats() - 1, Player.house("random")));
    CompletableFuture<Match> ended = new CompletableFuture<>();
    running.put(bot.id(), ended);
    programs.put(bot.id(), version, built);
    return play.open(
            Plan.of(game.info().id(), seats, TimeControl.perMove(TURN_LIMIT)).asPrivate(),
            submission.address())
        .thenCompose(
            opened -> {
              cutShortAfter(LENGTH, opened.table());
              return ended;
            })
        .whenComplete(
            (match, failure) -> {
              running.remove(bot.id());
              programs.remove(bot.id(), version);
            })
        .thenApply(Trials::judge);
  }

  private void cutShortAfter(Duration wait, long table) {
    time.after(
        wait,
        () ->
            play.table(table)
                .map(TableSnapshot::match)
                .filter(Match::isLive)
                .ifPresent(
                    match -> {
                      if (match.lastAnswer(0).isPresent()) {
                        play.send(new TableCommand.Abort(table));
                      }
                      cutShortAfter(LOOK, table);
                    }));
  }

  @Override
  public void changed(TableChange change) {
    if (change.ended()) {
      Optional.ofNullable(running.get(change.match().seats().get(0).id()))
          .ifPresent(ended -> ended.complete(change.match()));
    }
  }

  private static TrialResult judge(Match match) {
    Fault fault = match.conductLog().faults().get(0);
    if (fault != null) {
      throw new Refusal(
          Code.BAD_REQUEST,
          "It failed its trial against house/random. " + String.join("\n", fault.inWords()));
    }
    Outcome outcome = match.outcome().orElseThrow();
    boolean aborted = outcome.reason() == Reason.ABORTED;
    if (aborted && match.lastAnswer(0).isEmpty()) {
      throw new Refusal(
          Code.UNAVAILABLE, "Its trial was aborted, through no fault of its own. Try again.");
    }
    String result = match.hasLost(0) ? "loss" : outcome.result();
    return new TrialResult(
        match.id(), aborted ? "unfinished" : result, match.plan().watchToken().orElseThrow());
  }
}
