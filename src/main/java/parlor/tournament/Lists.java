package parlor.tournament;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Changed copies of immutable lists. */
public final class Lists {
  private Lists() {}

  public static <T> List<T> plus(List<T> list, T last) {
    return Stream.concat(list.stream(), Stream.of(last)).toList();
  }

  public static <T> List<T> with(List<T> list, int index, T value) {
    List<T> copy = new ArrayList<>(list);
    copy.set(index, value);
    return List.copyOf(copy);
  }
}
