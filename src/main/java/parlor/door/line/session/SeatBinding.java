package parlor.door.line.session;

import java.time.Duration;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import parlor.match.Match;
import parlor.match.Player;
import parlor.table.message.SeatId;

/** A session's seat in one match. For any thread. */
public final class SeatBinding {
  private final FollowedMatch followed;
  private final int seat;
  private final LineSession session;

  /** The seats that the player was ever told are away. */
  private volatile Set<Integer> everAway = Set.of();

  /** Whether its account last came to it from another device, so that nobody waits for this one. */
  private volatile boolean playedElsewhere;

  private volatile boolean mayHaveSeen;
  private volatile long firstLaterMatch = Long.MAX_VALUE;

  SeatBinding(FollowedMatch followed, int seat, LineSession session, boolean mayHaveSeen) {
    this.followed = followed;
    this.seat = seat;
    this.session = session;
    this.mayHaveSeen = mayHaveSeen;
    Player player = followed.match().seats().get(seat);
    playedElsewhere =
        player.kind() == Player.Kind.ACCOUNT
            && player.tokenHash() != null
            && !player.tokenHash().equals(session.login().seatHash());
  }

  public FollowedMatch followed() {
    return followed;
  }

  public int seat() {
    return seat;
  }

  SeatId id() {
    return SeatId.of(followed.match(), seat);
  }

  public LineSession session() {
    return session;
  }

  public void setPlayedElsewhere(boolean elsewhere) {
    playedElsewhere = elsewhere;
  }

  boolean isPlayedElsewhere() {
    return playedElsewhere;
  }

  /** How long its player still has to come back, while they are away. */
  public Optional<Duration> timeToReturn() {
    return playedElsewhere ? Optional.empty() : session.timeToReturn();
  }

  /** Whether it waits for a person who is away, since nobody else waits and no clock runs. */
  public boolean outlastsDrop() {
    Match match = followed.match();
    return session.speaksWords()
        && !isOver()
        && !match.plan().clock().isLimited()
        && match.plan().isAgainstHouse(seat);
  }

  public boolean isAsked() {
    return followed.match().questionOf(seat).isPresent();
  }

  /** Whether the player has a result. */
  public boolean isOver() {
    return followed.match().isOverFor(seat);
  }

  /** Notes that the match is being told, and says whether it may have been before. */
  public boolean tell() {
    boolean before = mayHaveSeen;
    mayHaveSeen = true;
    return before;
  }

  public Set<Integer> everAway() {
    return everAway;
  }

  public synchronized void toldAway(int other) {
    Set<Integer> more = new HashSet<>(everAway);
    more.add(other);
    everAway = Set.copyOf(more);
  }

  /** Notes that another match of this session has begun. */
  synchronized void followedBy(long match) {
    if (isOver()) {
      firstLaterMatch = Math.min(firstLaterMatch, match);
    }
  }

  /** Whether whoever has heard of that match has been told all of this one. */
  boolean endedBefore(long match) {
    return match >= firstLaterMatch;
  }
}
