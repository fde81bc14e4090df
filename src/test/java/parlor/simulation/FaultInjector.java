package parlor.simulation;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import parlor.tournament.Tournament;

/** What goes wrong with the server, as the seed has it. */
final class FaultInjector {
  /** An outage of over ten minutes pauses the tournaments. */
  private static final Duration LONG_OUTAGE = Duration.ofMinutes(11);

  /** A tournament that was running when a long outage came, and the commit that is to pause it. */
  private record Interrupted(List<Tournament> versions, int from, int byCommit) {}

  private final World world;
  private final StoredResults stored;
  private final List<Interrupted> interrupted = new ArrayList<>();

  private int roundsToAim;
  private long ends;
  private int expiries;

  FaultInjector(World world) {
    this.world = world;
    stored = world.disk.results;
  }

  void strike() {
    Node node = world.node;
    if (crashes()) {
      Duration downtime = outage();
      if (world.disk.scoredAfter(stored.mark.counted()).findAny().isPresent()) {
        world.audit.count("crashes before a result counted");
      }
      world.crash(downtime);
    } else if (world.chance(60)) {
      node.store.setFailing(true);
    } else if (world.chance(6)) {
      node.store.setFailing(false);
    } else if (world.chance(50)) {
      world.audit.count("stalled commits");
      node.store.writer.stall(world.random.nextInt(150));
    } else if (world.chance(80)) {
      node.results.stall(world.random.nextInt(150));
    } else if (world.chance(100)) {
      node.program.failNextRequest();
    } else if (world.chance(200)) {
      node.program.failEveryMatch();
    } else if (world.chance(80)) {
      node.time.advance(Duration.ofSeconds(world.random.nextInt(120)));
    } else if (world.chance(200)) {
      world.audit.count("sleeps");
      node.time.freeze(outage());
      node.time.advance(Duration.ZERO);
    }
    checkPauses();
  }

  /** Likeliest where most can be lost: just after a match or a session has ended, or a crash. */
  private boolean crashes() {
    int expiriesNow = world.disk.collection(Node.EXPIRED_TOKENS).size();
    // Sessions expire seldom, so far more of those moments are used.
    boolean expired = expiriesNow > expiries;
    expiries = expiriesNow;
    long endsNow = world.disk.finished().count() + expiriesNow;
    roundsToAim = endsNow > ends ? 3 : roundsToAim - 1;
    ends = endsNow;
    if (!world.chance(expired ? 2 : roundsToAim > 0 ? 15 : 100)) {
      return false;
    }
    roundsToAim = 6;
    return true;
  }

  private Duration outage() {
    if (!world.chance(3)) {
      return Duration.ofSeconds(1 + world.random.nextInt(200));
    }
    for (Tournament tournament : stored.unfinished()) {
      if (tournament.state() == Tournament.State.RUNNING) {
        List<Tournament> versions = stored.tournaments.get(tournament.id());
        // One commit may be on its way already.
        interrupted.add(new Interrupted(versions, versions.size(), stored.commits + 2));
      }
    }
    return LONG_OUTAGE;
  }

  private void checkPauses() {
    for (Interrupted due : interrupted) {
      if (stored.commits >= due.byCommit()) {
        Audit.check(
            due.versions().subList(due.from(), due.versions().size()).stream()
                .anyMatch(version -> version.state() != Tournament.State.RUNNING),
            "a long outage pauses a tournament");
        world.audit.count("pauses by an outage");
      }
    }
    interrupted.removeIf(due -> stored.commits >= due.byCommit());
  }
}
