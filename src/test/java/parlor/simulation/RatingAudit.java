package parlor.simulation;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import parlor.game.Reason;
import parlor.match.Match;
import parlor.match.Outcome;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.rating.Glicko;
import parlor.rating.Rating;
import parlor.tournament.Fixture;

/** Works every rating out again from the finished matches, by the rules in docs/tournaments.md. */
final class RatingAudit {
  private static final String PROMISE = "a match counts once in both ratings";

  /** One player's rating, with the matches that it came from and its scores in them. */
  private static final class Tally {
    final List<Long> matches = new ArrayList<>();
    final List<Double> scores = new ArrayList<>();
    Glicko glicko = Glicko.NEW;

    void add(long match, double score, Glicko opponent) {
      matches.add(match);
      scores.add(score);
      glicko = glicko.after(List.of(new Glicko.Played(opponent, score)));
    }

    int count(double score) {
      return (int) scores.stream().filter(own -> own == score).count();
    }
  }

  private final Disk disk;
  private final Audit audit;
  private final Map<Rating.Key, Tally> tallies = new HashMap<>();

  RatingAudit(Disk disk, Audit audit) {
    this.disk = disk;
    this.audit = audit;
  }

  /** For the end of a run, when every result has had the time to count. */
  void check() {
    disk.finished().filter(this::isRated).forEach(this::rate);
    disk.results.ratings.keySet().forEach(key -> tallies.putIfAbsent(key, new Tally()));
    tallies.forEach(this::check);
  }

  /** Outside tournaments, only the ladder seats two bots with accounts. */
  private boolean isRated(Match match) {
    boolean offered =
        match.plan().kind() == Plan.Kind.TOURNAMENT
            ? disk.results.tournament(Fixture.of(match.plan()).tournament()).setup().rated()
            : match.seats().stream().allMatch(seat -> seat.kind() == Player.Kind.BOT);
    return offered
        && match.seats().stream().map(Player::id).allMatch(disk.accounts()::containsKey)
        && Disk.hasActed(match, 0)
        && Disk.hasActed(match, 1)
        && match.outcome().orElseThrow().reason() != Reason.ABORTED;
  }

  private void rate(Match match) {
    audit.count(
        match.plan().kind() == Plan.Kind.TOURNAMENT
            ? "rated tournament matches"
            : "rated ladder matches");
    Outcome end = match.outcome().orElseThrow();
    double score = end.winner() == null ? 0.5 : end.winner() == 0 ? 1 : 0;
    Tally first = tally(match, 0);
    Tally second = tally(match, 1);
    Glicko firstBefore = first.glicko;
    first.add(match.id(), score, second.glicko);
    second.add(match.id(), 1 - score, firstBefore);
  }

  private Tally tally(Match match, int seat) {
    return tallies.computeIfAbsent(
        new Rating.Key(match.plan().game(), match.seats().get(seat).id()), key -> new Tally());
  }

  private void check(Rating.Key key, Tally tally) {
    List<Rating.Point> history = disk.results.history.getOrDefault(key, List.of());
    Audit.same(history.stream().map(Rating.Point::match).toList(), tally.matches, PROMISE);
    Rating stored = disk.results.rating(key);
    Audit.same(
        List.of(stored.wins(), stored.draws(), stored.losses(), stored.glicko()),
        List.of(tally.count(1), tally.count(0.5), tally.count(0), tally.glicko),
        PROMISE);
  }
}
