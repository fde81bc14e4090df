package parlor.table;

import java.util.Optional;
import parlor.base.Refusal;

/** Whether a match may start. For any thread. */
public interface StartPolicy {
  /** Why no match may start now, if that is so. Running ones go on. */
  Optional<Refusal> whyNoStart();

  default void requireStart() {
    whyNoStart()
        .ifPresent(
            refusal -> {
              throw refusal;
            });
  }
}
