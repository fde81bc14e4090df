package parlor.bots.hosted;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import parlor.account.Account;
import parlor.account.Accounts;
import parlor.account.BotAccounts;
import parlor.account.BotChange;
import parlor.base.Code;
import parlor.base.Hashes;
import parlor.base.Limit;
import parlor.base.Refusal;
import parlor.base.Spelling;
import parlor.base.Time;
import parlor.bots.handin.BotBuilder;
import parlor.bots.handin.BuiltBot;
import parlor.bots.run.BotRunner;
import parlor.game.Catalog;
import parlor.game.Game;
import parlor.match.Player;
import parlor.play.PlayService;
import parlor.play.Seat;
import parlor.process.core.Cores;

/** Takes people's uploads, and keeps their bots playing. For any thread. */
public final class Hosting implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Hosting.class);

  /** Of a bot's versions the latest so many are kept, and any that is still to play. */
  public static final int KEPT_VERSIONS = 10;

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
   * @param joinLadder puts a bot on a game's ladder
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
    programs = new HostedPrograms(builder, parts.store());
    runner =
        new BotRunner(
            settings.run(), new BotRunner.Parts(parts.play(), programs, cores, parts.playTime()));
    trials = new Trials(parts.play(), programs, parts.playTime());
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
    Optional<Account> known = ownBot(owner, name);
    Game<?> game =
        parts
            .catalog()
            .require(
                submission
                    .game()
                    .or(
                        () ->
                            known
                                .map(Account::bot)
                                .flatMap(bot -> bot.games().stream().findFirst()))
                    .orElseThrow(
                        () ->
                            new Refusal(
                                Code.BAD_REQUEST,
                                "A new bot needs a \"game\", such as connect4.")));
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
                            accept(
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
        .thenCompose(accepted -> settle(accepted, game))
        .whenComplete((accepted, failure) -> limits.end(owner.id()));
  }

  /**
   * The bot that an upload under this name is for, unless it is new. It refuses one that cannot be.
   */
  private Optional<Account> ownBot(Account owner, String name) {
    String[] halves = name.split("/", 2);
    BotAccounts.requireName(halves[0], halves[1]);
    Optional<Account> known = accounts.byOwnName(name);
    if (known.filter(bot -> !owner.id().equals(bot.owner())).isPresent()) {
      throw new Refusal(
          Code.CONFLICT,
          "The bot " + Spelling.quote(name) + " is not yours. Give yours another \"name\".");
    }
    known.ifPresent(BotAccounts::requireActive);
    if (known.filter(bot -> bot.version() > 0).isEmpty()
        && accounts.bots().of(owner.id()).stream().filter(bot -> bot.version() > 0).count()
            >= settings.botsPerPerson()) {
      throw Limit.UPLOADS.reached(
          "You have "
              + settings.botsPerPerson()
              + " hosted bots, which is the most. Upload a new version of one, or delete one.",
          Duration.ZERO);
    }
    return known;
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

  /**
   * The code is stored before the bot names its version, so no stop leaves one without the other.
   */
  private CompletableFuture<Accepted> accept(
      Submission submission, String name, Upload upload, BuiltBot built) {
    return account(submission, name, upload)
        .thenCompose(
            made -> {
              String id = made.bot().id();
              return parts
                  .store()
                  .add(id, new UploadStore.Stored(upload, submission.content()))
                  .thenRun(() -> programs.put(id, upload.version(), built))
                  .thenCompose(
                      stored ->
                          accounts
                              .bots()
                              .update(id, new BotChange.Uploaded(upload.version(), upload.game())))
                  .thenApply(bot -> new Accepted(bot, upload, made.token()));
            });
  }

  /** The owner or the bot may have been stopped or deleted during the trial. */
  private CompletableFuture<Accepted> account(Submission submission, String name, Upload upload) {
    Account owner =
        accounts
            .byId(submission.owner().id())
            .filter(now -> !now.isRevoked())
            .orElseThrow(
                () ->
                    new Refusal(
                        Code.UNAUTHORIZED, "Your account was stopped or deleted meanwhile."));
    String[] halves = name.split("/", 2);
    return ownBot(owner, name)
        .map(bot -> completedFuture(new Accepted(bot, upload, Optional.empty())))
        .orElseGet(
            () ->
                accounts
                    .bots()
                    .register(
                        halves[0],
                        halves[1],
                        new BotAccounts.SignUp(
                            List.of(upload.game()), submission.address(), owner.id()))
                    .thenApply(
                        issued ->
                            new Accepted(issued.account(), upload, Optional.of(issued.token()))));
  }

  /** The upload counts by now, and the next one makes up for what fails here. */
  private CompletableFuture<Accepted> settle(Accepted accepted, Game<?> game) {
    Account bot = accepted.bot();
    CompletableFuture<?> ladder =
        game.info().minSeats() > 2
            ? completedFuture(true)
            : parts.joinLadder().apply(bot, game.info().id());
    return CompletableFuture.allOf(ladder, prune(bot))
        .handle(
            (done, failure) -> {
              if (failure != null) {
                LOG.warn(
                    "An upload was not put on the ladder, or left old versions: {}",
                    Refusal.of(failure).getMessage());
              }
              return accepted;
            });
  }

  private CompletableFuture<Void> prune(Account bot) {
    // A match may be about to open with the version that has just been replaced.
    Set<Integer> inUse = new HashSet<>(List.of(bot.version(), bot.version() - 1));
    Stream.concat(parts.entered().get(), parts.play().seatsOf(bot.id()).stream().map(Seat::player))
        .filter(player -> player.id().equals(bot.id()))
        .forEach(player -> inUse.add(player.version()));
    programs.keepOnly(bot.id(), inUse);
    return parts
        .store()
        .of(bot.id())
        .thenCompose(
            all ->
                parts
                    .store()
                    .delete(
                        bot.id(),
                        all.stream()
                            .skip(KEPT_VERSIONS)
                            .map(Upload::version)
                            .filter(version -> !inUse.contains(version))
                            .toList()));
  }

  @Override
  public void close() {
    runner.close();
  }
}
