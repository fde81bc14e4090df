package parlor.table.message;

import parlor.match.Match;

/** Names one seat in one match of a table. */
public record SeatId(long table, long match, int seat) {
  public static SeatId of(Match match, int seat) {
    return new SeatId(match.header().table(), match.id(), seat);
  }
}
