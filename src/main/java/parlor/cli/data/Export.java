package parlor.cli.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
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
import parlor.cli.terminal.Release;
import parlor.game.Catalog;
import parlor.games.catalog.Games;
import parlor.match.EncodedEntry;
import parlor.match.Ids;
import parlor.match.Match;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.match.record.Archive;
import parlor.match.record.MatchRecord;
import parlor.match.record.Pgn;
import parlor.match.record.PlayedPositions;
import parlor.match.record.Reveal;
import parlor.store.ArchiveReader;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Writes finished matches as JSON lines or PGN, or the decisions in them. */
@Command(
    name = "export",
    mixinStandardHelpOptions = true,
    versionProvider = Release.class,
    sortOptions = false,
    description = {
      "Write finished matches to standard output, oldest first. The server may be running.",
      "Each line is a match's record, as GET /api/matches/{id} gives it,",
      "or with --positions one decision of a player. --format pgn gives the games of chess."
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

  @Option(
      names = "--positions",
      description =
          "A line for each decision, for training: the view, the options, the action and the"
              + " result. With --player, only that player's.")
  private boolean positions;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "jsonl (the default), or pgn for chess.")
  private String format = "jsonl";

  private final PrintStream out;
  private final Set<String> gamesSeen = new TreeSet<>(Games.builtInIds());
  private long matchesWritten;
  private long linesWritten;
  private long damaged;

  public Export() {
    this(System.out);
  }

  public Export(PrintStream out) {
    this.out = out;
  }

  @Override
  public Integer call() {
    boolean pgn = isPgn();
    Predicate<Archive.Summary> filter =
        filter().and(match -> !pgn || match.header().plan().game().equals(Pgn.GAME));
    try (SystemTime time = new SystemTime();
        ArchiveReader archive = new ArchiveReader(source.store())) {
      Map<String, Account> accounts = new HashMap<>();
      archive
          .documents(AccountStore.COLLECTION, Account.class)
          .values()
          .forEach(account -> accounts.put(Names.fold(account.name()), account));
      HiddenNames hiddenNames =
          new HiddenNames(
              DocumentStore.readOnly(archive.documents(HiddenNames.COLLECTION, Long.class)));
      hiddenNames.exemptAccounts(name -> accounts.containsKey(Names.fold(name)));
      Predicate<Player> players =
          player == null ? anyone -> true : named(player, accounts, hiddenNames);
      Predicate<Archive.Summary> wanted =
          filter.and(match -> match.header().plan().seats().stream().anyMatch(players));
      Catalog catalog = Games.catalog(Map.of(), time);
      Function<List<EncodedEntry>, Stream<byte[]>> lines =
          log -> {
            if (positions) {
              return PlayedPositions.of(catalog, hiddenNames, log, players).map(Json::bytes);
            }
            Match match = Match.fold(catalog, hiddenNames, log);
            return pgn
                ? Stream.of(match)
                    .filter(Pgn::canWrite)
                    .map(chess -> Pgn.of(chess, Map.of()).getBytes(UTF_8))
                : Stream.of(Json.bytes(recordOf(match, archive)));
          };
      archive.forEach(filed -> write(linesOf(filed, wanted, lines)));
    }
    if (game != null && !gamesSeen.contains(game)) {
      throw new ParameterException(
          spec.commandLine(),
          "There is no game " + Spelling.quote(game) + ". " + Spelling.hint(game, gamesSeen));
    }
    String count = positions ? " Positions: " + linesWritten + "." : "";
    spec.commandLine().getErr().println("Matches exported: " + matchesWritten + "." + count);
    return damaged == 0 ? 0 : 1;
  }

  private boolean isPgn() {
    boolean pgn = format.equalsIgnoreCase("pgn");
    if (!pgn && !format.equalsIgnoreCase("jsonl")) {
      throw new ParameterException(
          spec.commandLine(), "--format is jsonl or pgn, not " + Spelling.quote(format) + ".");
    }
    if (pgn && (positions || (game != null && !game.equals(Pgn.GAME)))) {
      throw new ParameterException(
          spec.commandLine(),
          "--format pgn writes whole games of chess. Leave out "
              + (positions ? "--positions." : "--game."));
    }
    return pgn;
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

  private static Predicate<Player> named(
      String typed, Map<String, Account> accounts, HiddenNames hiddenNames) {
    String bare = Names.unnumbered(typed.strip());
    String name = Names.fold(hiddenNames.behind(bare).orElse(bare));
    String key = accounts.containsKey(name) ? accounts.get(name).player().historyKey() : name;
    return seat -> key.equals(seat.historyKey());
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

  private static MatchRecord recordOf(Match match, ArchiveReader archive) {
    Long mirror = match.header().mirror();
    boolean diceInUse = mirror != null && !archive.has(mirror);
    return MatchRecord.of(match, diceInUse ? null : Reveal.of(match));
  }

  /** All of a match's lines or none, so that a damaged one is not exported in part. */
  private List<byte[]> linesOf(
      ArchiveReader.Filed filed,
      Predicate<Archive.Summary> wanted,
      Function<List<EncodedEntry>, Stream<byte[]>> lines) {
    try {
      Archive.Summary summary = filed.summary().get();
      gamesSeen.add(summary.header().plan().game());
      return wanted.test(summary) ? lines.apply(filed.log().get()).toList() : List.of();
    } catch (RuntimeException unreadable) {
      damaged++;
      spec.commandLine()
          .getErr()
          .println(Ids.match(filed.id()) + " is left out: its stored log is damaged.");
      return List.of();
    }
  }

  private void write(List<byte[]> lines) {
    if (lines.isEmpty()) {
      return;
    }
    // Each write is a system call, so a match goes out as a whole.
    ByteBuffer all = ByteBuffer.allocate(lines.stream().mapToInt(line -> line.length + 1).sum());
    lines.forEach(line -> all.put(line).put((byte) '\n'));
    out.writeBytes(all.array());
    if (out.checkError()) {
      throw new StartFailure("The export is incomplete: the output is closed or full.");
    }
    matchesWritten++;
    linesWritten += lines.size();
  }
}
