package parlor.games.liarsdice;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import parlor.game.Notation;
import parlor.game.Position;

/**
 * A move is {@code call}, or a count and a face: {@code 3 fives}, {@code three 5s}, {@code 3x5}.
 */
final class BidNotation implements Notation {
  private static final List<String> NUMBERS =
      List.of(
          ("one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
                  + " fifteen sixteen seventeen eighteen nineteen twenty")
              .split(" ", -1));
  private static final String NUMBER = "([0-9]{1,3}|" + String.join("|", NUMBERS) + ")";
  private static final Pattern BID =
      Pattern.compile("(?:(?:bid|raise) )?" + NUMBER + "(?: ?[x*,] ?| )" + NUMBER + "(?:'?s|es)?");
  private static final Pattern CALL = Pattern.compile("(?:call|liar|bluff)!?");

  @Override
  public Optional<ObjectNode> read(String typed, Position<?> position, int seat) {
    if (CALL.matcher(typed).matches()) {
      return Optional.of(LiarsDice.callAction());
    }
    Matcher bid = BID.matcher(typed);
    return bid.matches()
        ? Optional.of(new Bid(seat, number(bid.group(1)), number(bid.group(2))).action())
        : Optional.empty();
  }

  private static int number(String word) {
    return NUMBERS.contains(word) ? NUMBERS.indexOf(word) + 1 : Integer.parseInt(word);
  }

  @Override
  public List<String> prompt(Position<?> position, int seat) {
    // A call is the first option whenever there is a bid to call.
    return position
        .options(seat)
        .map(
            option ->
                LiarsDice.isCall(option)
                    ? "To doubt the bid, type: call"
                    : "Type how many dice show which face, such as: "
                        + Bid.of(seat, option).words())
        .limit(LiarsDice.isCall(position.options(seat).findFirst().orElseThrow()) ? 2 : 1)
        .toList();
  }

  /** A call is of the bid that stands, and a bid is on the dice of one round. */
  @Override
  public boolean mayBeTypedAhead(String typed) {
    return false;
  }

  @Override
  public String help() {
    return "Type a bid as 3 fives, three fives or 3 5. To doubt the last bid, type call.";
  }
}
