package parlor.tournament;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import parlor.match.Plan;
import parlor.match.Player;

/**
 * A tournament at one moment. Immutable, and a changed copy shares the rounds that did not change.
 *
 * @param entrants in order of entry until the start, and from then on in order of seeding
 * @param rounds those that have been paired
 * @param applicants oldest first
 * @param draw of a round robin with three or more seats: the tables of each round that follows
 *     those of its {@link Schedule}, as their entrants by seat
 */
public record Tournament(
    TournamentHead head,
    List<Entrant> entrants,
    List<List<Pairing>> rounds,
    List<Applicant> applicants,
    List<List<List<Integer>>> draw) {
  /** Stands for the operator where an account's id would, and organises every tournament. */
  public static final String ADMIN = "admin";

  /** The present edition of the scoring rules. A stored head that names none has the first, 0. */
  static final int RULES = 1;

  /** Where a tournament stands. */
  public enum State {
    OPEN,
    RUNNING,
    PAUSED,
    FINISHED,
    CANCELLED;

    @JsonValue
    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }

    public boolean isOver() {
      return this == FINISHED || this == CANCELLED;
    }
  }

  /**
   * The rounds as they were last settled: by a draw, or when someone was let in after the start.
   *
   * @param paired how many had been paired by then
   * @param rounds how many there are in all
   */
  public record Schedule(int paired, int rounds) {}

  /** A tournament in a list. */
  public record Listing(TournamentHead head, int entrants, int round) {
    public int rounds() {
      return head.rounds(entrants);
    }

    /** Whether a newcomer who was let in now would get to play. */
    public boolean takesLateEntrants() {
      return switch (head.state()) {
        case OPEN -> true;
        case RUNNING, PAUSED ->
            head.setup().format() == Format.ROUND_ROBIN
                || (head.setup().format() == Format.SWISS && round < rounds());
        case FINISHED, CANCELLED -> false;
      };
    }
  }

  /** One that nobody has asked to enter. */
  public Tournament(TournamentHead head, List<Entrant> entrants, List<List<Pairing>> rounds) {
    this(head, entrants, rounds, List.of(), List.of());
  }

  public String id() {
    return head.id();
  }

  public TournamentSetup setup() {
    return head.setup();
  }

  public State state() {
    return head.state();
  }

  public Listing listing() {
    return new Listing(head, entrants.size(), rounds.size());
  }

  /** Whether this is one of its matches. */
  public boolean owns(Plan plan) {
    return plan.kind() == Plan.Kind.TOURNAMENT && Fixture.of(plan).tournament().equals(id());
  }

  /** The pairings of the latest round. */
  public List<Pairing> round() {
    return rounds.isEmpty() ? List.of() : rounds.get(rounds.size() - 1);
  }

  public boolean isRoundComplete() {
    return round().stream().noneMatch(pairing -> pairing.needsMatch(setup()));
  }

  /** How many rounds it has in all, unless it ends early. */
  public int plannedRounds() {
    return head.rounds(entrants.size());
  }

  /** Whether its last round has been paired, and is complete. */
  public boolean isPlayedOut() {
    return rounds.size() >= plannedRounds() && isRoundComplete();
  }

  /** The edition of the scoring rules that ranks it: one that is over keeps that of its end. */
  int rules() {
    return state().isOver() ? head.rules() : RULES;
  }

  /** The most that it can play. */
  public int matches() {
    return setup().matches(entrants.size(), plannedRounds());
  }

  /** The same for the limits, where a match counts once for every two of its seats. */
  public int weight() {
    return setup().weight(matches());
  }

  /** The match that a pairing of the latest round plays now, or next. */
  public Fixture fixture(int board) {
    return new Fixture(id(), rounds.size(), board, round().get(board).results().size());
  }

  /** In the latest round: none for a bye, and none who miss the match of the others. */
  public List<Integer> opponentsOf(int entrant) {
    return round().stream()
        .filter(pairing -> pairing.has(entrant))
        .flatMap(
            pairing ->
                pairing.opponentsOf(entrant).stream()
                    .filter(other -> !pairing.missing().contains(other)))
        .toList();
  }

  /** The number of the first entrant who is such a player. */
  public OptionalInt entrantOf(Predicate<Player> wanted) {
    return IntStream.range(0, entrants.size())
        .filter(at -> wanted.test(entrants.get(at).player()))
        .findFirst();
  }

  public Optional<Applicant> applicantOf(Predicate<Player> wanted) {
    return applicants.stream().filter(one -> wanted.test(one.entrant().player())).findFirst();
  }

  /** Those who wait for an organiser's answer. */
  public List<Entrant> requests() {
    return applicants.stream().filter(Applicant::isWaiting).map(Applicant::entrant).toList();
  }

  /** The entrants and then the applicants. Whoever has gone and asks to return is there twice. */
  public List<Entrant> everyone() {
    return Stream.concat(entrants.stream(), applicants.stream().map(Applicant::entrant)).toList();
  }

  /** The numbers of those who may have more to play: they have not left, nor been knocked out. */
  public IntStream contenders() {
    return state().isOver() ? IntStream.empty() : survivors();
  }

  /** The same, and once it is over, those who were so at its end. */
  public IntStream survivors() {
    IntStream alive =
        setup().format() == Format.KNOCKOUT && !rounds.isEmpty()
            ? round().stream()
                .flatMap(
                    pairing ->
                        (pairing.needsMatch(setup()) ? pairing.entrants() : pairing.leaders())
                            .stream())
                .mapToInt(entrant -> entrant)
            : IntStream.range(0, entrants.size());
    return alive.filter(at -> entrants.get(at).isIn());
  }

  public Tournament in(State state, long date) {
    return in(state, false, date);
  }

  public Tournament heldSince(long date) {
    return in(State.PAUSED, true, date);
  }

  private Tournament in(State state, boolean held, long date) {
    boolean stops = head.stopsAfterRound() && !state.isOver();
    return with(head.with(state, held, date, stops, head.schedule()));
  }

  Tournament stoppingAfterRound(boolean stops) {
    return with(head.with(state(), head.held(), head.since(), stops, head.schedule()));
  }

  public Tournament with(Schedule schedule) {
    return with(head.with(state(), head.held(), head.since(), head.stopsAfterRound(), schedule));
  }

  public Tournament with(TournamentHead newHead) {
    return new Tournament(newHead, entrants, rounds, applicants, draw);
  }

  public Tournament withEntrants(List<Entrant> newEntrants) {
    return new Tournament(head, newEntrants, rounds, applicants, draw);
  }

  Tournament withApplicants(List<Applicant> newApplicants) {
    return new Tournament(head, entrants, rounds, newApplicants, draw);
  }

  public Tournament withRounds(List<List<Pairing>> newRounds) {
    return new Tournament(head, entrants, newRounds, applicants, draw);
  }

  /** With these rounds to follow the latest, and no others. */
  public Tournament withDraw(List<List<List<Integer>>> toCome) {
    return new Tournament(head, entrants, rounds, applicants, List.copyOf(toCome))
        .with(new Schedule(rounds.size(), rounds.size() + toCome.size()));
  }

  /** With another pairing on a board of the latest round. */
  public Tournament with(int board, Pairing pairing) {
    return withRounds(Lists.with(rounds, rounds.size() - 1, Lists.with(round(), board, pairing)));
  }

  /** With the result of a match, if that is one that it waits for. */
  public Tournament with(Fixture fixture, MatchResult result) {
    boolean awaited = fixture.round() == rounds.size() && fixture.equals(fixture(fixture.board()));
    return awaited ? with(fixture.board(), round().get(fixture.board()).with(result)) : this;
  }
}
