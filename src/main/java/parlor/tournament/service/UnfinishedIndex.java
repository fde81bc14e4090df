package parlor.tournament.service;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import parlor.base.TypedCodes;
import parlor.tournament.Tournament;
import parlor.tournament.TournamentHead;

/** The tournaments that are not over, by code and by first organiser. Any thread may read it. */
final class UnfinishedIndex {
  private final Map<String, TournamentHead> byCode = new ConcurrentHashMap<>();
  private final Map<String, Integer> organised = new ConcurrentHashMap<>();

  /** {@code before} is {@code null} unless it is in the index. */
  void update(@Nullable Tournament before, Tournament after) {
    if (before != null && before.head().equals(after.head())) {
      return;
    }
    String code = TypedCodes.hash(after.head().code());
    if (!after.state().isOver()) {
      byCode.put(code, after.head());
      organised.merge(after.head().organiser(), 1, Integer::sum);
    } else if (before != null) {
      byCode.remove(code);
    }
    if (before != null) {
      organised.computeIfPresent(
          before.head().organiser(), (id, count) -> count == 1 ? null : count - 1);
    }
  }

  Optional<TournamentHead> byCode(String typed) {
    return Optional.ofNullable(byCode.get(TypedCodes.hash(typed)));
  }

  boolean isOrganiser(String accountId) {
    return organised.containsKey(accountId);
  }
}
