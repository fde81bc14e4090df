package parlor.door.line;

import java.util.HashSet;
import java.util.Set;
import parlor.table.SeatId;

/** A session's seat in one match. For any thread. */
final class Place {
  private final Party party;
  private final int seat;
  private final Session session;

  /** The seats that the player was ever told are away. */
  private volatile Set<Integer> everAway = Set.of();

  private volatile boolean mayHaveSeen;
  private volatile long firstLaterMatch = Long.MAX_VALUE;

  Place(Party party, int seat, Session session, boolean mayHaveSeen) {
    this.party = party;
    this.seat = seat;
    this.session = session;
    this.mayHaveSeen = mayHaveSeen;
  }

  Party party() {
    return party;
  }

  int seat() {
    return seat;
  }

  SeatId id() {
    return SeatId.of(party.match(), seat);
  }

  Session session() {
    return session;
  }

  /** Whether the player has a result. */
  boolean isOver() {
    return party.match().isOverFor(seat);
  }

  /** Notes that the match is being told, and says whether it may have been before. */
  boolean tell() {
    boolean before = mayHaveSeen;
    mayHaveSeen = true;
    return before;
  }

  Set<Integer> everAway() {
    return everAway;
  }

  synchronized void toldAway(int other) {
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
