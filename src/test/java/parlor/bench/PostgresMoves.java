package parlor.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import parlor.testing.PostgresCluster;

/** The load of {@link Moves} on PostgreSQL, with its default settings, against that on SQLite. */
final class PostgresMoves {
  /** Three rounds on each store take a minute, in which autovacuum comes by. */
  private static final Duration ROUND = Duration.ofSeconds(10);

  private static final double MICROS_PER_TICK = 10_000;

  private PostgresMoves() {}

  static void run(Setup setup, Loop loop, Report report) throws IOException {
    try (PostgresCluster database = setup.newPostgres();
        Parlor embedded = Parlor.start(setup);
        Parlor client =
            Parlor.start(setup, setup.newFolder(), List.of("store.url=" + database.url()));
        Matches onSqlite = Moves.matches(loop, embedded);
        Matches onPostgres = Moves.matches(loop, client)) {
      WarmUp.untilCompiled(embedded, () -> both(onSqlite, onPostgres));
      WarmUp.untilCompiled(client, () -> both(onSqlite, onPostgres));
      flatOut(setup.rounds(), onSqlite, onPostgres, database, report);
      for (int round = 0; round < setup.rounds(); round++) {
        Moves.addPaced("Parlor on SQLite", onSqlite.paced(Moves.COMPARED_RATE, Moves.STEP), report);
        double before = cpuMicros(database);
        Matches.Played played = onPostgres.paced(Moves.COMPARED_RATE, Moves.STEP);
        Moves.addPaced("Parlor and PostgreSQL", played.plus(cpuMicros(database) - before), report);
      }
    }
  }

  /** So that neither server's connections fall idle. */
  private static void both(Matches one, Matches other) {
    one.flatOut(WarmUp.STRETCH);
    other.flatOut(WarmUp.STRETCH);
  }

  /** The target counts what PostgreSQL puts off too: its work between rounds, and a checkpoint. */
  private static void flatOut(
      int rounds, Matches onSqlite, Matches onPostgres, PostgresCluster database, Report report)
      throws IOException {
    checkpoint(database);
    double atStart = cpuMicros(database);
    long moves = 0;
    long sqliteMoves = 0;
    double parlorMicros = 0;
    double sqliteMicros = 0;
    for (int round = 0; round < rounds; round++) {
      double before = cpuMicros(database);
      Matches.Played played = Moves.flatOut(onPostgres, ROUND);
      double inDatabase = cpuMicros(database) - before;
      Matches.Played peer = Moves.flatOut(onSqlite, ROUND);
      report.add("CPU per move on SQLite (µs)", peer.cpuMicrosPerMove());
      report.add("CPU per move on PostgreSQL, Parlor's (µs)", played.cpuMicrosPerMove());
      report.add(
          "CPU per move on PostgreSQL, the database's (µs)",
          inDatabase / played.latencies().count());
      report.add("Moves a second on SQLite", peer.perSecond());
      report.add("Moves a second on PostgreSQL", played.perSecond());
      moves += played.latencies().count();
      parlorMicros += played.cpuMicros();
      sqliteMoves += peer.latencies().count();
      sqliteMicros += peer.cpuMicros();
    }
    checkpoint(database);
    double together = (parlorMicros + cpuMicros(database) - atStart) / moves;
    report
        .add(
            "Parlor and PostgreSQL ÷ Parlor on SQLite, over all rounds",
            together / (sqliteMicros / sqliteMoves))
        .atMost(2);
  }

  private static void checkpoint(PostgresCluster database) {
    database.jdbi().useHandle(sql -> sql.execute("CHECKPOINT"));
  }

  /** Of all its processes, those that have ended too. */
  private static double cpuMicros(PostgresCluster database) throws IOException {
    long ticks = ticks(database.process().pid());
    for (ProcessHandle child : database.process().children().toList()) {
      ticks += ticks(child.pid());
    }
    return ticks * MICROS_PER_TICK;
  }

  /** The fields utime, stime, cutime and cstime of proc(5). */
  private static long ticks(long pid) throws IOException {
    try {
      String stat = Files.readString(Path.of("/proc", Long.toString(pid), "stat"));
      String[] afterName = stat.substring(stat.lastIndexOf(") ") + 2).split(" ");
      return Arrays.stream(afterName, 11, 15).mapToLong(Long::parseLong).sum();
    } catch (NoSuchFileException ended) {
      return 0;
    }
  }
}
