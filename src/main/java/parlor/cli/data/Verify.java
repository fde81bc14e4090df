package parlor.cli.data;

import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import me.tongfei.progressbar.ProgressBar;
import org.apache.commons.lang3.StringUtils;
import parlor.base.HiddenNames;
import parlor.base.Refusal;
import parlor.base.Spelling;
import parlor.base.StartFailure;
import parlor.base.concurrent.SystemTime;
import parlor.cli.terminal.Bars;
import parlor.cli.terminal.Release;
import parlor.game.Catalog;
import parlor.game.Game;
import parlor.games.catalog.Games;
import parlor.match.Ids;
import parlor.match.Match;
import parlor.match.record.Audit;
import parlor.match.record.MatchRecord;
import parlor.match.record.Mismatch;
import parlor.match.record.RecordFile;
import parlor.match.record.Reveal;
import parlor.store.ArchiveReader;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Checks finished matches, with no server. */
@Command(
    name = "verify",
    mixinStandardHelpOptions = true,
    versionProvider = Release.class,
    sortOptions = false,
    description = {
      "Check finished matches: their chain, their dice and, by the rules, every event.",
      "With --data, --config or --set, all those of a store. Its server may be running.",
      "Exits with 0 if all is right, 1 if something differs, and 2 if a record cannot be read."
    })
public final class Verify implements Callable<Integer> {
  /** From this many matches on, a run takes long enough for a progress bar. */
  static final int LONG_RUN = 100;

  private static final int MAX_LINE = 2_000;

  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "RECORD",
      description = "A file, a URL such as http://localhost:8080/api/matches/m42, or - for stdin.")
  private List<String> records = new ArrayList<>();

  @Mixin private DataOptions server = new DataOptions();

  private final InputStream input;
  private final Map<String, Game<?>> games =
      Games.builtIn().stream().collect(Collectors.toMap(game -> game.info().id(), game -> game));
  private final Map<String, Integer> rightByDepth = new TreeMap<>();

  /** A store is checked as it is stored, whatever its operator hides. */
  private final HiddenNames noneHidden = HiddenNames.none();

  private int differing;
  private int unreadable;

  public Verify() {
    this(System.in);
  }

  public Verify(InputStream input) {
    this.input = input;
  }

  @Override
  public Integer call() {
    boolean ofStore =
        server.isAnyGiven() || (records.isEmpty() && server.installation().storeUrl().isPresent());
    if (records.isEmpty() != ofStore) {
      throw new ParameterException(
          spec.commandLine(), "Give either records, or a store with --data, --config or --set.");
    }
    if (ofStore) {
      checkStore();
    }
    records.forEach(argument -> checkSource(new RecordSource(argument, input)));
    if (differing > 0) {
      return 1;
    }
    return unreadable > 0 ? 2 : 0;
  }

  private void checkSource(RecordSource source) {
    try {
      RecordFile.read(source.read()).forEach(record -> checkRecord(source, record));
    } catch (Refusal refusal) {
      cannotRead(source.name() + ": " + refusal.getMessage());
    }
  }

  private void checkRecord(RecordSource source, MatchRecord record) {
    if (record.seed() == null || record.clientSeeds() == null) {
      cannotRead(source.name() + ": it has no seeds yet. Fetch it once its mirror has ended.");
      return;
    }
    String events = count(record.events().size(), "event", "events");
    check(record).ifPresent(how -> say(record.id() + " is right: " + events + "; " + how + "."));
  }

  private void checkStore() {
    try (SystemTime time = new SystemTime();
        ArchiveReader archive = new ArchiveReader(server.store());
        ProgressBar bar = progressBar(archive.count())) {
      Catalog catalog = Games.catalog(Map.of(), time);
      archive.forEach(
          filed -> {
            checkFiled(filed, catalog);
            bar.step();
          });
    } catch (StartFailure failure) {
      cannotRead(String.valueOf(failure.getMessage()));
      return;
    }
    rightByDepth.forEach(
        (how, right) -> say(count(right, "match is", "matches are") + " right: " + how + "."));
    if (differing > 0) {
      say(count(differing, "match differs.", "matches differ."));
    } else if (rightByDepth.isEmpty()) {
      say("The store has no finished match.");
    }
  }

  private void checkFiled(ArchiveReader.Filed filed, Catalog catalog) {
    MatchRecord record;
    try {
      Match match = Match.fold(catalog, noneHidden, filed.log().get());
      record = MatchRecord.of(match, Reveal.of(match));
    } catch (RuntimeException damaged) {
      differs(Ids.match(filed.id()), "its stored log is damaged");
      return;
    }
    check(record).ifPresent(how -> rightByDepth.merge(how, 1, Integer::sum));
  }

  /** What was checked, if the record is right. */
  private Optional<String> check(MatchRecord record) {
    try {
      return Optional.of(
          switch (Audit.check(record, Optional.ofNullable(games.get(record.game())))) {
            case RULES -> "checked the chain, the dice and every event by the rules";
            case ROLLS ->
                "checked only the chain and the dice, since this Parlor lacks version "
                    + record.rulesVersion()
                    + " of the rules of "
                    + record.game();
            case SEED ->
                "checked only the chain and the dice's seed and draws, since this Parlor lacks the"
                    + " rules of "
                    + record.game();
          });
    } catch (Mismatch mismatch) {
      differs(record.id(), String.valueOf(mismatch.getMessage()));
      return Optional.empty();
    }
  }

  private ProgressBar progressBar(long matches) {
    PrintWriter shown =
        matches < LONG_RUN ? new PrintWriter(Writer.nullWriter()) : spec.commandLine().getErr();
    return Bars.on(shown).setTaskName("Verifying").setInitialMax(matches).build();
  }

  private static String count(int number, String one, String many) {
    return number + " " + (number == 1 ? one : many);
  }

  private void differs(String match, String how) {
    differing++;
    say(match + ": " + how);
  }

  private void cannotRead(String why) {
    unreadable++;
    spec.commandLine().getErr().println("parlor verify: " + printable(why));
  }

  private void say(String line) {
    spec.commandLine().getOut().println(printable(line));
  }

  /** A record is anyone's text, which must not drive the terminal. */
  private static String printable(String line) {
    return Spelling.printable(StringUtils.abbreviate(line, MAX_LINE));
  }
}
