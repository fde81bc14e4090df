package parlor.match;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import parlor.game.Placings;
import parlor.game.Reason;

class PlacingsTest {
  private static List<Double> points(List<Integer> ranks) {
    return IntStream.range(0, ranks.size()).mapToObj(seat -> Placings.points(ranks, seat)).toList();
  }

  @Test
  void aSeatGetsAPointForEachBelowItAndAHalfForEachTie() {
    assertThat(points(List.of(1, 2, 2, 4))).containsExactly(3.0, 1.5, 1.5, 0.0);
    assertThat(points(List.of(1, 1))).containsExactly(0.5, 0.5);
  }

  @Test
  void thoseWhoGoOutTogetherTie() {
    Placings placings = Placings.of(5).without(List.of(4)).without(List.of(0, 2));
    assertThat(placings.ranksAtEnd(3, Reason.NORMAL, List.of(), null))
        .containsExactly(3, 2, 3, 1, 5);
    assertThat(placings.ranksAtEnd(null, Reason.TIMEOUT, List.of(1, 3), null))
        .containsExactly(3, 1, 3, 1, 5);
    assertThat(placings.ranksAtEnd(null, Reason.ABORTED, List.of(), null)).containsOnly(1);
  }

  @Test
  void aDrawHasASharedFirstPlaceEvenIfOnlyOneIsLeft() {
    assertThat(Placings.of(2).without(List.of(1)).ranksAtEnd(null, Reason.NORMAL, List.of(), null))
        .containsExactly(1, 1);
  }

  @Test
  void whoeverLeavesIsBelowAllWhoStayWhateverTheRulesSay() {
    Random random = new Random(19);
    for (int match = 0; match < 500; match++) {
      int seats = random.nextInt(3, 10);
      List<Integer> staying = new ArrayList<>(IntStream.range(0, seats).boxed().toList());
      List<Integer> gone = new ArrayList<>();
      Placings placings = Placings.of(seats);
      while (staying.size() > 2 && random.nextBoolean()) {
        gone.add(staying.remove(random.nextInt(staying.size())));
        placings = placings.without(gone);
      }
      List<Integer> byRules = random.ints(seats, 1, 4).boxed().toList();
      List<Integer> ranks = placings.ranksAtEnd(staying.get(0), Reason.NORMAL, List.of(), byRules);
      for (int n = 0; n < gone.size(); n++) {
        assertThat(ranks.get(gone.get(n))).isEqualTo(seats - n);
      }
      assertThat(points(ranks).stream().mapToDouble(Double::doubleValue).sum())
          .isEqualTo(seats * (seats - 1) / 2.0);
    }
  }
}
