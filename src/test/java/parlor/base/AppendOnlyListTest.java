package parlor.base;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class AppendOnlyListTest {
  @Test
  void itReadsAsAListAtEveryLengthWhateverElseGrewFromIt() {
    AppendOnlyList<Integer> grown = AppendOnlyList.empty();
    List<Integer> list = new ArrayList<>();
    for (int item = 0; item < 50; item++) {
      AppendOnlyList<Integer> before = grown;
      grown = before.plus(item % 20);
      list.add(item % 20);
      assertThat(before.plus(-1).from(item)).containsExactly(-1);
      for (int index = 0; index <= list.size(); index++) {
        Integer sought = index;
        assertThat(grown.from(index)).isEqualTo(list.subList(index, list.size()));
        assertThat(grown.lastIndexWhere(sought::equals)).isEqualTo(list.lastIndexOf(sought));
      }
    }
  }
}
