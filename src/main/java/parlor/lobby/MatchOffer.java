package parlor.lobby;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parlor.match.Plan;
import parlor.match.Player;

/**
 * A table that opens once every person who would sit there has agreed. Immutable.
 *
 * @param rematchOf the table that it would follow; {@code null} for a challenge
 * @param agreed the ids of those who have, the maker's first
 * @param address of the maker, which it counts against
 * @param expiresAt when it lapses, or once it has ended, when it is forgotten
 * @param table that it has opened
 */
public record MatchOffer(
    String id,
    Plan plan,
    @Nullable Long rematchOf,
    List<String> agreed,
    String address,
    State state,
    long expiresAt,
    @Nullable Long table) {
  /** Only a pending one can be answered. */
  public enum State {
    PENDING,
    OPENING,
    ACCEPTED,
    DECLINED,
    WITHDRAWN,
    LAPSED;

    public boolean hasEnded() {
      return this != PENDING && this != OPENING;
    }
  }

  public Player maker() {
    return plan.seats().get(plan.seatOf(agreed.get(0)).orElseThrow());
  }

  /** Those who are asked, and the maker. */
  public List<Player> people() {
    return plan.seats().stream().filter(Player::isHuman).toList();
  }

  public boolean hasAgreed(Player player) {
    return !player.isHuman() || agreed.contains(player.id());
  }

  boolean isAgreed() {
    return plan.seats().stream().allMatch(this::hasAgreed);
  }

  MatchOffer agreedBy(Player player) {
    List<String> more = Stream.concat(agreed.stream(), Stream.of(player.id())).distinct().toList();
    return new MatchOffer(id, plan, rematchOf, more, address, state, expiresAt, table);
  }

  MatchOffer with(State newState, long newExpiry, @Nullable Long newTable) {
    return new MatchOffer(id, plan, rematchOf, agreed, address, newState, newExpiry, newTable);
  }
}
