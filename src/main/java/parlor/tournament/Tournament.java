package parlor.tournament;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import parlor.base.AddressQuota;
import parlor.base.HiddenNames;
import parlor.base.Names;
import parlor.match.Plan;
import parlor.match.Player;

/**
 * A tournament at one moment. Immutable, and a changed copy shares the rounds that did not change.
 *
 * @param entrants in order of entry until the start, and from then on in order of seeding
 * @param rounds those that have been paired
 */
public record Tournament(Head head, List<Entrant> entrants, List<List<Pairing>> rounds) {
  /** Stands for the operator where an account's id would, and organises every tournament. */
  public static final String ADMIN = "admin";

  /** The present edition of the scoring rules. A stored head that names none has the first, 0. */
  private static final int RULES = 1;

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
   * All but the entrants and the rounds.
   *
   * @param organiser an account's id
   * @param code what joining needs, if it is by invitation
   * @param held whether an outage paused it, so that its clocks stand
   * @param since the date on which it came into its state
   * @param address that made it, if that is known. It is for the operator alone
   * @param stopsAfterRound whether it finishes once its latest round is complete
   * @param rules the edition of the scoring rules under which it came into its state
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Head(
      String id,
      String organiser,
      String code,
      long createdAt,
      TournamentSetup setup,
      State state,
      boolean held,
      long since,
      @Nullable String address,
      boolean stopsAfterRound,
      int rules) {
    /** That of a new tournament. */
    public static Head open(
        String id,
        String organiser,
        String code,
        TournamentSetup setup,
        String address,
        long date) {
      return new Head(
          id, organiser, code, date, setup, State.OPEN, false, date, address, false, RULES);
    }

    /** The address that it counts against. */
    public String madeBy() {
      return requireNonNullElse(address, AddressQuota.NO_ADDRESS);
    }

    private Head with(State newState, boolean nowHeld, long date, boolean stops) {
      return new Head(
          id, organiser, code, createdAt, setup, newState, nowHeld, date, address, stops, RULES);
    }
  }

  /** A tournament in a list. */
  public record Listing(Head head, int entrants, int round) {}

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

  /** Whether its last round has been paired, and is complete. */
  public boolean isPlayedOut() {
    return rounds.size() >= setup().rounds(entrants.size()) && isRoundComplete();
  }

  /** The edition of the scoring rules that ranks it: one that is over keeps that of its end. */
  int rules() {
    return state().isOver() ? head.rules() : RULES;
  }

  /** The most that it can play. */
  public int matches() {
    return setup().matches(entrants.size());
  }

  /** The match that a pairing of the latest round plays now, or next. */
  public Fixture fixture(int board) {
    return new Fixture(id(), rounds.size(), board, round().get(board).results().size());
  }

  /** In the latest round; nobody, for a bye. */
  public Optional<Entrant> opponentOf(int entrant) {
    return round().stream()
        .filter(pairing -> pairing.has(entrant) && !pairing.isBye())
        .findFirst()
        .map(
            pairing ->
                entrants.get(pairing.first() == entrant ? pairing.second() : pairing.first()));
  }

  /** The number of the first entrant who is such a player. */
  public OptionalInt entrantOf(Predicate<Player> wanted) {
    return find(entrant -> wanted.test(entrant.player()));
  }

  /** By the name as it is shown, and failing that in any case. So a hidden one finds nobody. */
  OptionalInt entrantNamed(String name, HiddenNames hiddenNames) {
    OptionalInt exact = find(entrant -> entrant.shownName(hiddenNames).equals(name));
    String folded = Names.fold(name);
    return exact.isPresent()
        ? exact
        : find(entrant -> Names.fold(entrant.shownName(hiddenNames)).equals(folded));
  }

  private OptionalInt find(Predicate<Entrant> wanted) {
    return IntStream.range(0, entrants.size())
        .filter(at -> wanted.test(entrants.get(at)))
        .findFirst();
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
                .flatMapToInt(
                    pairing ->
                        pairing.needsMatch(setup())
                            ? IntStream.of(pairing.first(), pairing.second())
                            : pairing.leader().stream())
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
    return new Tournament(head.with(state, held, date, stops), entrants, rounds);
  }

  Tournament stoppingAfterRound(boolean stops) {
    return new Tournament(head.with(state(), head.held(), head.since(), stops), entrants, rounds);
  }

  Tournament withEntrants(List<Entrant> newEntrants) {
    return new Tournament(head, newEntrants, rounds);
  }

  public Tournament withRounds(List<List<Pairing>> newRounds) {
    return new Tournament(head, entrants, newRounds);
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
