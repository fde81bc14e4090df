package parlor.bots.hosted;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import parlor.account.Account;
import parlor.account.Accounts;
import parlor.account.BotAccounts;
import parlor.account.BotChange;
import parlor.base.Code;
import parlor.base.Limit;
import parlor.base.Refusal;
import parlor.base.Spelling;
import parlor.bots.handin.BuiltBot;
import parlor.play.Seat;

/**
 * Makes an upload that has passed its trial its bot's present version, and prunes the old ones. For
 * any thread.
 */
final class BotVersions {
  private static final Logger LOG = LoggerFactory.getLogger(BotVersions.class);

  /** Of a bot's versions the latest so many are kept, and any that is still to play. */
  static final int KEPT = 10;

  private final Hosting.Parts parts;
  private final Accounts accounts;
  private final HostedPrograms programs;
  private final int botsPerPerson;

  BotVersions(Hosting.Parts parts, HostedPrograms programs, int botsPerPerson) {
    this.parts = parts;
    this.programs = programs;
    this.botsPerPerson = botsPerPerson;
    accounts = parts.accounts();
  }

  /**
   * The bot that an upload under this name is for, unless it is new. It refuses one that cannot be.
   */
  Optional<Account> ownBot(Account owner, String name) {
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
            >= botsPerPerson) {
      throw Limit.UPLOADS.reached(
          "You have "
              + botsPerPerson
              + " hosted bots, which is the most. Upload a new version of one, or delete one.",
          Duration.ZERO);
    }
    return known;
  }

  /**
   * The code is stored before the bot names its version, so no stop leaves one without the other.
   */
  CompletableFuture<Hosting.Accepted> accept(
      Hosting.Submission submission, String name, Upload upload, BuiltBot built) {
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
                  .thenApply(bot -> new Hosting.Accepted(bot, upload, made.token()));
            });
  }

  /** The owner or the bot may have been stopped or deleted during the trial. */
  private CompletableFuture<Hosting.Accepted> account(
      Hosting.Submission submission, String name, Upload upload) {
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
        .map(bot -> completedFuture(new Hosting.Accepted(bot, upload, Optional.empty())))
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
                            new Hosting.Accepted(
                                issued.account(), upload, Optional.of(issued.token()))));
  }

  /** The upload counts by now, and the next one makes up for what fails here. */
  CompletableFuture<Hosting.Accepted> settle(Hosting.Accepted accepted) {
    Account bot = accepted.bot();
    CompletableFuture<?> ladder = parts.joinLadder().apply(bot, accepted.upload().game());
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
                            .skip(KEPT)
                            .map(Upload::version)
                            .filter(version -> !inUse.contains(version))
                            .toList()));
  }
}
