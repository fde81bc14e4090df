package parlor.bots.hosted;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import parlor.account.Account;
import parlor.account.Accounts;
import parlor.base.Code;
import parlor.base.Hashes;
import parlor.base.Limit;
import parlor.base.Refusal;
import parlor.base.Time;
import parlor.bots.handin.BotBuilder;
import parlor.bots.handin.BuiltBot;
import parlor.bots.run.BotRunner;
import parlor.game.Catalog;
import parlor.game.Game;
import parlor.match.Player;
import parlor.play.PlayService;
import parlor.process.core.Cores;

/** Takes people's uploads, and keeps their bots playing. For any thread. */
public final class Hosting implements AutoCloseable {

  /**
   * The keys under {@code hosting}. All but the first and the last two hold for a league too.
   *
   * @param cores the most on which bots think at once
   * @param maxTotalBytes of all stored uploads
   */
  public record Settings(
      boolean enabled,
      BotBuilder.Settings build,
      BotRunner.Settings run,
      int cores,
      int botsPerPerson,
      long maxTotalBytes) {}

  /**
   * What it is handed.
   *
   * @param folder for the builds
   * @param entered gives the players in all tournaments that are not over
   * @param joinLadder puts a bot on a game's ladder, and on no other
   * @param roomCheck refuses while the server takes on nothing new
   * @param playTime what players are charged in
   */
  public record Parts(
      Catalog catalog,
      PlayService play,
      Accounts accounts,
      UploadStore store,
      Path folder,
      Supplier<Stream<Player>> entered,
      BiFunction<Account, String, CompletableFuture<?>> joinLadder,
      Runnable roomCheck,
      Time playTime) {}

  /** What a person sends. A bot that exists keeps its game unless one is named. */
  @SuppressWarnings("ArrayRecordComponent")
  public record Submission(
      Account owner,
      Optional<String> name,
      Optional<String> game,
      String file,
      byte[] content,
      String address) {}

  /** {@code token} is there for a new bot. */
  public record Accepted(Account bot, Upload upload, Optional<String> token) {}

  private final Settings settings;
  private final Parts parts;
  private final Accounts accounts;
  private final BotBuilder builder;
  private final HostedPrograms programs;
  private final BotRunner runner;
  private final Trials trials;
  private final UploadLimits limits;
  private final BotVersions versions;

  /** Before the tables start. It refuses, with what to install, if there is no working sandbox. */
  public Hosting(Settings settings, Parts parts) {
    this.settings = settings;
    this.parts = parts;
    accounts = parts.accounts();
    Cores cores = new Cores(settings.cores());
    try {
      builder = new BotBuilder(settings.build(), parts.folder(), cores, parts.playTime(), false);
    } catch (Refusal noSandbox) {
      cores.close();
      throw noSandbox;
    }
    programs = new HostedPrograms(builder, parts.store(), parts.playTime());
    runner =
        new BotRunner(
            settings.run(), new BotRunner.Parts(parts.play(), programs, cores, parts.playTime()));
    trials = new Trials(parts.play(), programs, parts.playTime());
    versions = new BotVersions(parts, programs, settings.botsPerPerson());
    limits = new UploadLimits(parts.roomCheck(), parts.playTime());
    parts.play().follow(runner);
    parts.play().follow(trials);
    accounts.presence().host(id -> accounts.byId(id).filter(this::canRun).isPresent());
    accounts.onRevoke(id -> programs.keepOnly(id, Set.of()));
  }

  private boolean canRun(Account bot) {
    return bot.version() > 0 && !bot.isRevoked() && !programs.isBroken(bot.id(), bot.version());
  }

  public Settings settings() {
    return settings;
  }

  /** The endings of the files that can be built here. It is for no I/O thread. */
  public List<String> languages() {
    return builder.languages();
  }

  /** Builds it and tries it. If either fails nothing changes, and the refusal tells why. */
  public CompletableFuture<Accepted> upload(Submission submission) {
    Account owner = submission.owner();
    String name = BotNames.of(owner, submission.name(), submission.file());
    Optional<Account> known = versions.ownBot(owner, name);
    Game<?> game = parts.catalog().require(gameOf(submission, known));
    int version = known.map(Account::version).orElse(0) + 1;
    limits.begin(owner.id(), submission.content().length);
    return parts
        .store()
        .totalBytes()
        .thenAccept(total -> requireRoom(total + submission.content().length))
        .thenCompose(room -> builder.build(submission.file(), submission.content()))
        .thenCompose(
            built ->
                trials
                    .run(submission, name, version, game, built)
                    .thenCompose(
                        trial ->
                            versions.accept(
                                submission,
                                name,
                                describe(submission, version, game, built, trial),
                                built))
                    .whenComplete(
                        (accepted, failure) -> {
                          if (failure != null) {
                            builder.discard(built);
                          }
                        }))
        .thenCompose(versions::settle)
        .whenComplete((accepted, failure) -> limits.end(owner.id()));
  }

  private static String gameOf(Submission submission, Optional<Account> known) {
    return submission
        .game()
        .or(() -> known.map(Account::bot).flatMap(bot -> bot.games().stream().findFirst()))
        .orElseThrow(
            () -> new Refusal(Code.BAD_REQUEST, "A new bot needs a \"game\", such as connect4."));
  }

  private void requireRoom(long totalBytes) {
    if (totalBytes > settings.maxTotalBytes()) {
      throw Limit.UPLOADS.reached(
          "The server has no room for more uploads: hosting.max-total is "
              + settings.maxTotalBytes()
              + " bytes.",
          Duration.ZERO);
    }
  }

  private Upload describe(
      Submission submission, int version, Game<?> game, BuiltBot built, TrialResult trial) {
    byte[] content = submission.content();
    return new Upload(
        version,
        game.info().id(),
        submission.file(),
        content.length,
        Hashes.sha256(content),
        built.language(),
        parts.playTime().date(),
        trial);
  }

  @Override
  public void close() {
    runner.close();
  }
}
