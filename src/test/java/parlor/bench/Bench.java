package parlor.bench;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import parlor.base.files.FileTrees;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The benchmark, which docs/performance.md describes. It exits with 1 unless all targets hold. */
@Command(name = "bench", mixinStandardHelpOptions = true)
public final class Bench implements Callable<Integer> {
  private interface Measure {
    void run(Setup setup, Loop loop, Report report) throws Exception;
  }

  @SuppressWarnings("ImmutableEnumChecker")
  private enum Workload {
    START(Start::empty),
    FANOUT(FanOut::run),
    IDLE(IdleSpectators::run),
    MOVES(Moves::run),
    POSTGRES(PostgresMoves::run),
    DICECHESS(DiceChessLoad::run),
    TURNS((setup, loop, report) -> TurnRate.run(setup, report)),
    PERFT((setup, loop, report) -> ChessMoveRate.run(setup, report)),
    HOUSE((setup, loop, report) -> HouseStrength.run(report)),
    PROGRAMS((setup, loop, report) -> Programs.run(setup, report)),
    DUELS((setup, loop, report) -> Duels.run(setup, report)),
    LEAGUES((setup, loop, report) -> Leagues.run(setup, report)),
    ENGINES((setup, loop, report) -> EngineDuels.run(setup, report)),
    CROWD(Crowd::run),
    TOURNAMENTS(Tournaments::run),
    MEMBERS(Enrolment::run),
    LOBBY(LobbyRequests::run),
    WORDS(TypedMoves::run),
    MCP(ToolCalls::run),
    WEBHOOKS((setup, loop, report) -> WebhookMoves.run(setup, report)),
    STALLED(Stalled::run),
    GROWTH(Growth::run),
    RESTART(Start::full),
    COPY(Copies::run),
    SOAK(Soak::run);

    private final Measure measure;

    Workload(Measure measure) {
      this.measure = measure;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  @Parameters(
      description =
          "Any of ${COMPLETION-CANDIDATES}. By default, all but the soak, and postgres, which is the end of moves.")
  private List<Workload> workloads =
      List.copyOf(EnumSet.complementOf(EnumSet.of(Workload.SOAK, Workload.POSTGRES)));

  @Option(names = "--jar", required = true, description = "The Parlor to measure.")
  private Path jar;

  @Option(names = "--rounds", description = "Measured rounds (${DEFAULT-VALUE}).")
  private int rounds = 5;

  @Option(names = "--soak-minutes", description = "The soak's length (${DEFAULT-VALUE}).")
  private int soakMinutes = 30;

  @Option(names = "--jvm", description = "A flag for Parlor's JVM, such as a profiler's.")
  private List<String> jvmFlags = new ArrayList<>();

  public static void main(String[] args) {
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () ->
                    ProcessHandle.current()
                        .descendants()
                        .toList()
                        .forEach(ProcessHandle::destroyForcibly)));
    System.exit(new CommandLine(new Bench()).execute(args));
  }

  @Override
  public Integer call() throws Exception {
    System.out.printf(
        "%d cores, Java %s, %s %s, %s sockets a process%n",
        Runtime.getRuntime().availableProcessors(),
        Runtime.version(),
        System.getProperty("os.name"),
        System.getProperty("os.version"),
        Report.count(Setup.sockets()));
    boolean allMet = true;
    for (Workload workload : workloads) {
      System.out.printf("%n### %s%n%n", workload);
      allMet &= run(workload);
    }
    return allMet ? 0 : 1;
  }

  private boolean run(Workload workload) throws Exception {
    // Beside the jar, since the temporary folder is often in memory, where a commit costs nothing.
    Path scratch = Files.createTempDirectory(jar.toAbsolutePath().getParent(), "scratch");
    Setup setup = new Setup(jar, scratch, rounds, Duration.ofMinutes(soakMinutes), jvmFlags);
    Report report = new Report();
    try (Loop loop = new Loop()) {
      workload.measure.run(setup, loop, report);
    } catch (Missing missing) {
      report.print(System.out);
      System.out.println(missing.getMessage());
      return false;
    } finally {
      FileTrees.delete(scratch);
    }
    report.print(System.out);
    return report.meetsEveryTarget();
  }
}
