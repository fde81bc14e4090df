package parlor.door.line.session;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import parlor.account.Credentials;
import parlor.base.Refusal;
import parlor.lobby.MatchOffer;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.play.Seat;
import parlor.table.message.TableCommand;
import parlor.table.message.TableSnapshot;

/** Which session plays which seat. For any thread. */
public final class SessionSeats {
  private final LineContext context;
  private final SessionIndex index;

  SessionSeats(LineContext context, SessionIndex index) {
    this.context = context;
    this.index = index;
  }

  /** The session that plays this seat. A seat of the bot API is one's only by its seat token. */
  public Optional<LineSession> holderOf(Player seat) {
    Optional<LineSession> joined =
        Optional.ofNullable(seat.tokenHash())
            .filter(hash -> context.accounts().stillOpens(seat))
            .flatMap(index::ofSeatToken);
    return joined.isPresent() || seat.botApi()
        ? joined
        : index
            .ofPlayer(seat.id())
            .filter(session -> context.accounts().holds(session.credentials(), seat));
  }

  /**
   * Of the seats that its credentials open in a match, those that no other session or bot plays.
   */
  public List<Seat> seatsIn(TableSnapshot snapshot, LineSession session) {
    return context.play().seatsIn(snapshot, session.credentials()).stream()
        .filter(seat -> holderOf(seat.player()).filter(session::equals).isPresent())
        .toList();
  }

  /** The tables that are not done at which a session plays, or waits to. One may come twice. */
  public List<TableSnapshot> tablesOf(LineSession session) {
    return Stream.of(
            Credentials.ofPlayer(session.player().id()),
            new Credentials(session.login().seatHash(), null))
        .flatMap(credentials -> context.play().tablesOf(credentials).stream())
        .filter(snapshot -> !snapshot.isDone() && !seatsIn(snapshot, session).isEmpty())
        .toList();
  }

  /** Whether it is in a match, or is being seated in one. */
  public boolean isBusy(LineSession session) {
    return context.queues().isBeingSeated(session.player().id()) || session.isPlaying();
  }

  /** For a session that has stayed away. A refusal says only that the seat is lost already. */
  CompletableFuture<?> lose(LineSession session, boolean spareHouseMatches) {
    return CompletableFuture.allOf(
        session.bindings().stream()
            .filter(
                binding ->
                    !binding.isOver()
                        && !binding.isPlayedElsewhere()
                        && !(spareHouseMatches && binding.outlastsDrop())
                        && binding.followed().match().plan().kind() != Plan.Kind.TOURNAMENT)
            .map(
                binding ->
                    context
                        .play()
                        .send(new TableCommand.Disconnect(binding.id()))
                        .exceptionally(over -> null))
            .toArray(CompletableFuture[]::new));
  }

  /** Whether a session has a seat that being away does not cost it. */
  public boolean hasMatchesToCome(LineSession session) {
    return context.competitions().entrantIndex().has(session.player().id())
        || tablesOf(session).stream()
            .map(TableSnapshot::match)
            .anyMatch(
                match ->
                    !match.isStarted()
                        || match.plan().isSeries()
                        || match.plan().kind() == Plan.Kind.TOURNAMENT);
  }

  /** The challenges and rematch offers of a session that wait for an answer, oldest first. */
  public List<MatchOffer> offersOf(LineSession session) {
    return context.matchmaking().offers().of(session.credentials()).stream()
        .filter(offer -> offer.state() == MatchOffer.State.PENDING)
        .toList();
  }

  /** For a session that has gone or has a match, and so could not take up another. */
  void withdrawOffers(LineSession session) {
    for (MatchOffer offer : offersOf(session)) {
      try {
        if (offer.agreed().contains(session.player().id())) {
          context.matchmaking().offers().decline(offer.id(), session.credentials());
        }
      } catch (Refusal justAccepted) {
        // Its match starts, as it would have a moment earlier.
      }
    }
  }
}
