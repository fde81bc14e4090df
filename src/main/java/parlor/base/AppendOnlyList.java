package parlor.base;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An immutable list that grows at its end, and shares most of itself with the list it grew from.
 */
public final class AppendOnlyList<T> {
  /** Items lie in short arrays, since a link for each would take four times the memory. */
  private static final int RUN_LENGTH = 16;

  private final @Nullable AppendOnlyList<T> earlier;
  private final Object[] lastRun;
  private final int size;

  private AppendOnlyList(@Nullable AppendOnlyList<T> earlier, Object[] lastRun, int size) {
    this.earlier = earlier;
    this.lastRun = lastRun;
    this.size = size;
  }

  public static <T> AppendOnlyList<T> empty() {
    return new AppendOnlyList<>(null, new Object[0], 0);
  }

  public AppendOnlyList<T> plus(T item) {
    if (lastRun.length == RUN_LENGTH) {
      return new AppendOnlyList<>(this, new Object[] {item}, size + 1);
    }
    Object[] longer = Arrays.copyOf(lastRun, lastRun.length + 1);
    longer[lastRun.length] = item;
    return new AppendOnlyList<>(earlier, longer, size + 1);
  }

  public int size() {
    return size;
  }

  /** The items from this index on, oldest first. */
  public List<T> from(int index) {
    int wanted = Math.max(0, size - index);
    List<T> items = new ArrayList<>(wanted);
    for (AppendOnlyList<T> run = this; run != null && items.size() < wanted; run = run.earlier) {
      for (int at = run.lastRun.length - 1; at >= 0 && items.size() < wanted; at--) {
        items.add(run.inLastRun(at));
      }
    }
    Collections.reverse(items);
    return items;
  }

  /** The index of the last item that fits, or -1. */
  public int lastIndexWhere(Predicate<T> fits) {
    for (AppendOnlyList<T> run = this; run != null; run = run.earlier) {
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
