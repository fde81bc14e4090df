package parlor.table;

import java.util.List;
import org.jspecify.annotations.Nullable;
import parlor.base.Refusal;
import parlor.game.Reason;

/** The entries of one commit as they are gathered. Nobody sees them until they are durable. */
final class Draft {
  private final Match base;
  private final @Nullable Command command;
  private Match match;
  private boolean durable;

  /** A draft with no command is a step that the table takes by itself. */
  Draft(Match base, @Nullable Command command) {
    this.base = base;
    this.command = command;
    match = base;
  }

  Match match() {
    return match;
  }

  int size() {
    return match.logLength() - base.logLength();
  }

  boolean isOwnStep() {
    return command == null;
  }

  Draft add(Entry entry) {
    match = match.with(entry);
    return this;
  }

  Draft end(
      @Nullable Integer winner,
      Reason reason,
      List<Integer> left,
      @Nullable String halted,
      long date) {
    String chain = Views.chain(match);
    return add(new Entry.Ended(new Outcome(winner, reason, left, halted, chain, date)));
  }

  Journal.Append append() {
    return new Journal.Append(match, base.logLength());
  }

  void acknowledge() {
    if (command != null) {
      command.reply().complete(new Receipt(Math.min(base.version() + 1, match.version()), match));
    }
  }

  void committed() {
    durable = true;
  }

  /** What is durable has happened, whatever fails afterwards. */
  void refuse(Refusal refusal) {
    if (durable) {
      acknowledge();
    } else if (command != null) {
      command.reply().completeExceptionally(refusal);
    }
  }
}
