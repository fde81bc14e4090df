package parlor.table;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import parlor.base.Refusal;
import parlor.match.Entry;
import parlor.match.Match;
import parlor.match.MatchEvent;
import parlor.table.message.Receipt;

/** The entries of one commit as they are gathered. Nobody sees them until they are durable. */
final class Draft {
  private final Match base;
  private final @Nullable CompletableFuture<Receipt> reply;
  private final List<MatchEvent> events = new ArrayList<>(2);
  private Match match;
  private boolean durable;

  /** A draft with no reply is a step that the table takes by itself. */
  Draft(Match base, @Nullable CompletableFuture<Receipt> reply) {
    this.base = base;
    this.reply = reply;
    match = base;
  }

  Match match() {
    return match;
  }

  int size() {
    return match.logLength() - base.logLength();
  }

  boolean isOwnStep() {
    return reply == null;
  }

  Draft add(Entry entry) {
    match = match.with(entry);
    if (entry instanceof Entry.Stepped step) {
      events.addAll(match.lastEvents(step));
    }
    return this;
  }

  /** Those that it adds, decoded as they are. */
  List<MatchEvent> events() {
    return List.copyOf(events);
  }

  /** With the match that follows on this table, if the draft ends one of a series. */
  List<Journal.Append> appends(@Nullable Match successor) {
    Journal.Append own = new Journal.Append(match, base.logLength());
    return successor == null ? List.of(own) : List.of(own, new Journal.Append(successor, 0));
  }

  void acknowledge() {
    if (reply != null) {
      reply.complete(new Receipt(Math.min(base.version() + 1, match.version()), match));
    }
  }

  void committed() {
    durable = true;
  }

  /** What is durable has happened, whatever fails afterwards. */
  void refuse(Refusal refusal) {
    if (durable) {
      acknowledge();
    } else if (reply != null) {
      reply.completeExceptionally(refusal);
    }
  }
}
