package parlor.cli;

import java.io.PrintStream;
import java.time.Duration;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import parlor.account.Account;
import parlor.account.AccountStore;
import parlor.base.DocumentStore;
import parlor.base.HiddenNames;
import parlor.base.Json;
import parlor.base.Names;
import parlor.base.Spelling;
import parlor.base.StartFailure;
import parlor.base.concurrent.SystemTime;
import parlor.game.Catalog;
import parlor.games.catalog.Games;
import parlor.match.Ids;
import parlor.match.Match;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.match.record.Archive;
import parlor.match.record.MatchRecord;
import parlor.match.record.Reveal;
import parlor.store.sqlite.ArchiveReader;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Writes finished matches as JSON lines. */
@Command(
    name = "export",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Release.class,
    sortOptions = false,
    description = {
      "Write finished matches to standard output, oldest first. The server may be running.",
      "Each line is a match's record, as GET /api/matches/{id} gives it."
    })
public final class Export implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private DataOptions source = new DataOptions();

  @Option(names = "--game", paramLabel = "ID", description = "Only this game, such as dicechess.")
  private @Nullable String game;

  @Option(
      names = "--player",
      paramLabel = "NAME",
      description = "Only this player, in any case. A bot is team/name.")
  private @Nullable String player;

  @Option(
      names = "--since",
      paramLabel = "DATE",
      description = "Ended on or after 2027-03-01 (UTC), or 2027-03-01T09:00+01:00.")
  private @Nullable String since;

  @Option(
      names = "--until",
      paramLabel = "DATE",
      description = "Ended on or before this day or moment.")
  private @Nullable String until;

  @Option(names = "--public", description = "Leave out private matches.")
  private boolean publicOnly;

  private final PrintStream out;
  private final Set<String> gamesSeen = new TreeSet<>(Games.builtInIds());
  private long written;
  private long damaged;

  public Export() {
    this(System.out);
  }

  Export(PrintStream out) {
    this.out = out;
  }

  @Override
  public Integer call() {
    Predicate<Archive.Summary> filter = filter();
    try (SystemTime time = new SystemTime();
        ArchiveReader archive = new ArchiveReader(source.installation().data())) {
      Map<String, Account> accounts = new HashMap<>();
      archive
          .documents(AccountStore.COLLECTION, Account.class)
          .values()
          .forEach(account -> accounts.put(Names.fold(account.name()), account));
      HiddenNames hiddenNames =
          new HiddenNames(
              DocumentStore.readOnly(archive.documents(HiddenNames.COLLECTION, Long.class)));
      hiddenNames.exemptAccounts(name -> accounts.containsKey(Names.fold(name)));
      Predicate<Archive.Summary> wanted =
          player == null ? filter : filter.and(playedBy(player, accounts, hiddenNames));
      Catalog catalog = Games.catalog(Map.of(), time);
      archive.forEach(
          filed -> recordOf(filed, wanted, catalog, hiddenNames, archive).ifPresent(this::write));
    }
    if (game != null && !gamesSeen.contains(game)) {
      throw new ParameterException(
          spec.commandLine(),
          "There is no game " + Spelling.quote(game) + ". " + Spelling.hint(game, gamesSeen));
    }
    spec.commandLine().getErr().println("Matches exported: " + written + ".");
    return damaged == 0 ? 0 : 1;
  }

  private Predicate<Archive.Summary> filter() {
    long first = since == null ? Long.MIN_VALUE : moment("--since", since, false);
    long last = until == null ? Long.MAX_VALUE : moment("--until", until, true);
    return match -> {
      Plan plan = match.header().plan();
      return match.outcome().endedAt() >= first
          && match.outcome().endedAt() <= last
          && (game == null || plan.game().equals(game))
          && !(publicOnly && plan.isPrivate());
    };
  }

  private static Predicate<Archive.Summary> playedBy(
      String typed, Map<String, Account> accounts, HiddenNames hiddenNames) {
    String bare = Names.unnumbered(typed.strip());
    String name = Names.fold(hiddenNames.behind(bare).orElse(bare));
    String key = accounts.containsKey(name) ? accounts.get(name).player().historyKey() : name;
    return match ->
        match.header().plan().seats().stream().map(Player::historyKey).anyMatch(key::equals);
  }

  private long moment(String option, String text, boolean endOfDay) {
    try {
      if (text.contains("T")) {
        return OffsetDateTime.parse(text).toInstant().toEpochMilli();
      }
      long start = LocalDate.parse(text).atStartOfDay(ZoneOffset.UTC).toInstant().toEpochMilli();
      return endOfDay ? start + Duration.ofDays(1).toMillis() - 1 : start;
    } catch (DateTimeParseException | ArithmeticException e) {
      throw new ParameterException(
          spec.commandLine(),
          option
              + " must be like 2027-03-01 or 2027-03-01T09:00Z, not "
              + Spelling.quote(text)
              + ".",
          e);
    }
  }

  private Optional<MatchRecord> recordOf(
      ArchiveReader.Filed filed,
      Predicate<Archive.Summary> wanted,
      Catalog catalog,
      HiddenNames hiddenNames,
      ArchiveReader archive) {
    try {
      Archive.Summary summary = filed.summary().get();
      gamesSeen.add(summary.header().plan().game());
      if (!wanted.test(summary)) {
        return Optional.empty();
      }
      Match match = Match.fold(catalog, hiddenNames, filed.log().get());
      Long mirror = match.header().mirror();
      boolean diceInUse = mirror != null && !archive.has(mirror);
      return Optional.of(MatchRecord.of(match, diceInUse ? null : Reveal.of(match)));
    } catch (RuntimeException unreadable) {
      damaged++;
      spec.commandLine()
          .getErr()
          .println(Ids.match(filed.id()) + " is left out: its stored log is damaged.");
      return Optional.empty();
    }
  }

  private void write(MatchRecord record) {
    out.writeBytes(Json.bytes(record));
    out.write('\n');
    if (out.checkError()) {
      throw new StartFailure("The export is incomplete: the output is closed or full.");
    }
    written++;
  }
}
