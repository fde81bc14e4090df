package parlor.door.line.session;

import java.util.List;
import parlor.base.Names;
import parlor.base.Spelling;
import parlor.door.line.wire.ErrorCode;
import parlor.door.line.wire.LineError;
import parlor.match.Player;

/** Keeps two guests from having one name. For the lock of {@link LineSessions}. */
record GuestNames(SessionIndex index, SessionSeats seats) {
  /** Gives the dropped sessions that have a guest's name, or its looks, and no more use for it. */
  List<LineSession> check(Player player) {
    // A match against the house can wait for a day, and its player may have lost their code.
    List<LineSession> holders =
        index.guestsLike(player).stream()
            .filter(holder -> holder.client().isPresent() || !holder.playsOnlyTheHouse())
            .toList();
    for (LineSession holder : holders) {
      if (holder.client().isPresent() || seats.isBusy(holder) || seats.hasMatchesToCome(holder)) {
        boolean same = Names.fold(holder.player().name()).equals(Names.fold(player.name()));
        String taken =
            "The name "
                + Spelling.quote(player.name())
                + (same ? " is in use." : " looks like one that is in use.")
                + " Choose another or, if it is yours, ";
        throw new LineError(
                ErrorCode.AUTH_FAILED, taken + "send session.reconnect with your session_token.")
            .inWords(taken + "type back and the code that you were given.");
      }
    }
    return holders;
  }
}
