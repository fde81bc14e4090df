package parlor.bots.hosted;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.base.Time;
import parlor.base.concurrent.Retries;
import parlor.bots.handin.BotBuilder;
import parlor.bots.handin.BuiltBot;
import parlor.bots.run.BotProgram;
import parlor.bots.run.BotPrograms;
import parlor.bots.run.Filter;
import parlor.match.Player;

/**
 * The builds of hosted bots. After a start, each is built again when it is first needed. For any
 * thread.
 */
final class HostedPrograms implements BotPrograms {
  private record Build(String bot, int version) {}

  private final BotBuilder builder;
  private final UploadStore store;
  private final Time playTime;
  private final Map<Build, CompletableFuture<BuiltBot>> builds = new ConcurrentHashMap<>();

  /** Those that built once and now do not, as when their compiler has gone. */
  private final Set<Build> broken = ConcurrentHashMap.newKeySet();

  HostedPrograms(BotBuilder builder, UploadStore store, Time playTime) {
    this.builder = builder;
    this.store = store;
    this.playTime = playTime;
  }

  @Override
  public CompletableFuture<BotProgram> of(String game, Player bot) {
    return builds
        .compute(
            new Build(bot.id(), bot.version()),
            (build, known) ->
                known == null || known.isCompletedExceptionally() ? rebuild(build) : known)
        .thenApply(built -> new Filter(built.launch()));
  }

  private CompletableFuture<BuiltBot> rebuild(Build build) {
    return Retries.whileUnavailable(playTime, () -> store.read(build.bot(), build.version()))
        .thenApply(
            found ->
                found.orElseThrow(() -> new Refusal(Code.NOT_FOUND, "Its code is not stored.")))
        .thenCompose(stored -> builder.build(stored.upload().file(), stored.content()))
        .whenComplete(
            (built, failure) -> {
              if (failure == null) {
                broken.remove(build);
              } else if (Refusal.of(failure).code() == Code.BAD_REQUEST) {
                broken.add(build);
              }
            });
  }

  boolean isBroken(String bot, int version) {
    return broken.contains(new Build(bot, version));
  }

  void put(String bot, int version, BuiltBot built) {
    builds.put(new Build(bot, version), completedFuture(built));
  }

  /** Leaves its files to whoever put it. */
  void remove(String bot, int version) {
    builds.remove(new Build(bot, version));
  }

  /** Deletes a bot's builds, but for those of these versions. */
  void keepOnly(String bot, Set<Integer> versions) {
    broken.removeIf(build -> build.bot().equals(bot) && !versions.contains(build.version()));
    for (Build build : List.copyOf(builds.keySet())) {
      if (build.bot().equals(bot) && !versions.contains(build.version())) {
        Optional.ofNullable(builds.remove(build))
            .ifPresent(built -> built.thenAccept(builder::discard));
      }
    }
  }
}
