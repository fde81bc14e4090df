package parlor.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An immutable list that grows at its end, and shares most of itself with the list it grew from.
 */
final class Trail<T> {
  /** Items lie in short arrays, since a link for each would take four times the memory. */
  private static final int RUN_LENGTH = 16;

  private final @Nullable Trail<T> earlier;
  private final Object[] lastRun;
  private final int size;

  private Trail(@Nullable Trail<T> earlier, Object[] lastRun, int size) {
    this.earlier = earlier;
    this.lastRun = lastRun;
    this.size = size;
  }

  static <T> Trail<T> empty() {
    return new Trail<>(null, new Object[0], 0);
  }

  Trail<T> plus(T item) {
    if (lastRun.length == RUN_LENGTH) {
      return new Trail<>(this, new Object[] {item}, size + 1);
    }
    Object[] longer = Arrays.copyOf(lastRun, lastRun.length + 1);
    longer[lastRun.length] = item;
    return new Trail<>(earlier, longer, size + 1);
  }

  int size() {
    return size;
  }

  /** The items from this index on, oldest first. */
  List<T> from(int index) {
    int wanted = Math.max(0, size - index);
    List<T> items = new ArrayList<>(wanted);
    for (Trail<T> run = this; run != null && items.size() < wanted; run = run.earlier) {
      for (int at = run.lastRun.length - 1; at >= 0 && items.size() < wanted; at--) {
        items.add(run.inLastRun(at));
      }
    }
    Collections.reverse(items);
    return items;
  }

  /** The index of the last item that fits, or -1. */
  int lastIndexWhere(Predicate<T> fits) {
    for (Trail<T> run = this; run != null; run = run.earlier) {
      for (int at = run.lastRun.length - 1; at >= 0; at--) {
        if (fits.test(run.inLastRun(at))) {
          return run.size - run.lastRun.length + at;
        }
      }
    }
    return -1;
  }

  @SuppressWarnings("unchecked")
  private T inLastRun(int at) {
    return (T) lastRun[at];
  }
}
