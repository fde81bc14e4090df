package parlor.tournament;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;
import parlor.base.AddressQuota;
import parlor.base.Tokens;
import parlor.tournament.Tournament.Schedule;
import parlor.tournament.Tournament.State;

/**
 * All of a tournament but the entrants, the rounds and the applicants.
 *
 * @param organiser the first organiser's account id
 * @param organiserDevice that account's first, which tells a bot from a later one of its name
 * @param handedOver whether its organiser is not the one who made it
 * @param code what finds it, and what joining needs if it is by invitation
 * @param projectorKey what the projector's token is derived from, and the seeds of its openings
 * @param held whether an outage paused it, so that its clocks stand
 * @param since the date on which it came into its state
 * @param address that made it, if that is known. It is for the operator alone
 * @param stopsAfterRound whether it finishes once its latest round is complete
 * @param rules the edition of the scoring rules under which it came into its state
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record TournamentHead(
    String id,
    String organiser,
    int organiserDevice,
    boolean handedOver,
    List<String> coOrganisers,
    String code,
    String projectorKey,
    long createdAt,
    TournamentSetup setup,
    State state,
    boolean held,
    long since,
    @Nullable String address,
    boolean stopsAfterRound,
    int rules,
    @Nullable Schedule schedule) {
  /** A head that an earlier release stored lacks these two. */
  public TournamentHead {
    coOrganisers = requireNonNullElse(coOrganisers, List.of());
    projectorKey = requireNonNullElseGet(projectorKey, Tokens::random);
  }

  /** That of a new tournament. */
  public static TournamentHead open(
      String id,
      String organiser,
      String code,
      String projectorKey,
      TournamentSetup setup,
      String address,
      long date) {
    return new TournamentHead(
        id,
        organiser,
        0,
        false,
        List.of(),
        code,
        projectorKey,
        date,
        setup,
        State.OPEN,
        false,
        date,
        address,
        false,
        Tournament.RULES,
        null);
  }

  /** The address that it counts against. */
  public String madeBy() {
    return requireNonNullElse(address, AddressQuota.NO_ADDRESS);
  }

  /** How many rounds this many entrants play, if none leaves. */
  int rounds(int entrants) {
    return schedule == null ? setup.rounds(entrants) : schedule.rounds();
  }

  public TournamentHead organisedBy(String first, int device, List<String> others) {
    return new TournamentHead(
        id,
        first,
        device,
        handedOver || !first.equals(organiser),
        others,
        code,
        projectorKey,
        createdAt,
        setup,
        state,
        held,
        since,
        address,
        stopsAfterRound,
        rules,
        schedule);
  }

  TournamentHead with(
      State newState, boolean nowHeld, long date, boolean stops, @Nullable Schedule plan) {
    return new TournamentHead(
        id,
        organiser,
        organiserDevice,
        handedOver,
        coOrganisers,
        code,
        projectorKey,
        createdAt,
        setup,
        newState,
        nowHeld,
        date,
        address,
        stops,
        Tournament.RULES,
        plan);
  }
}
