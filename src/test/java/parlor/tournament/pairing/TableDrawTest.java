package parlor.tournament.pairing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How even a round robin's draw is. */
class TableDrawTest {
  private static IntSummaryStatistics meetings(int entrants, int seats) {
    return meetings(RoundRobin.draw(entrants, seats), entrants, seats);
  }

  /** Checks what holds for every draw, and gives how often its pairs meet. */
  private static IntSummaryStatistics meetings(
      List<List<List<Integer>>> draw, int entrants, int seats) {
    int[][] met = new int[entrants][entrants];
    int[][] seated = new int[entrants][seats];
    for (List<List<Integer>> round : draw) {
      assertThat(round.stream().flatMap(List::stream).distinct().count())
          .isEqualTo((long) round.size() * seats);
      for (List<Integer> table : round) {
        for (int one : table) {
          seated[one][table.indexOf(one)]++;
          table.forEach(other -> met[one][other]++);
        }
      }
    }
    for (int one = 0; one < entrants; one++) {
      assertThat(met[one][one]).as("everyone's tables").isEqualTo(met[0][0]);
      IntSummaryStatistics own = IntStream.of(seated[one]).summaryStatistics();
      assertThat(own.getMax() - own.getMin()).as("one's seats").isLessThanOrEqualTo(1);
    }
    IntSummaryStatistics pairs =
        IntStream.range(0, entrants)
            .flatMap(one -> Arrays.stream(met[one], 0, one))
            .summaryStatistics();
    assertThat(pairs.getMin()).as("everyone meets everyone").isPositive();
    return pairs;
  }

  @Test
  void theManualsDrawsAreTrue() throws IOException {
    List<MatchResult> rows =
        Pattern.compile(
                "(?m)^\\| (\\d+) \\| (\\d+) \\| (\\d+) \\| (\\d+) \\| (\\d+)(?: to (\\d+))? \\|$")
            .matcher(Files.readString(Path.of("docs/tournaments.md")))
            .results()
            .toList();
    assertThat(rows).isNotEmpty();
    for (MatchResult row : rows) {
      int[] cells =
          IntStream.rangeClosed(1, 6)
              .map(at -> Integer.parseInt(row.group(row.group(at) == null ? at - 1 : at)))
              .toArray();
      List<List<List<Integer>>> draw = RoundRobin.draw(cells[0], cells[1]);
      IntSummaryStatistics pairs = meetings(draw, cells[0], cells[1]);
      int each = draw.stream().mapToInt(List::size).sum() * cells[1] / cells[0];
      assertThat(cells).as(row.group()).endsWith(draw.size(), each, pairs.getMin(), pairs.getMax());
    }
  }

  @ParameterizedTest
  @CsvSource({"2, 0", "3, 2", "4, 2", "5, 3", "6, 3"})
  void inEveryFieldOfAClassTheMeetingsDifferLittle(int seats, int spread) {
    for (int entrants = seats; entrants <= 20; entrants++) {
      IntSummaryStatistics pairs = meetings(entrants, seats);
      assertThat(pairs.getMax() - pairs.getMin())
          .as("%d entrants", entrants)
          .isLessThanOrEqualTo(spread);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "4, 4, 1, 1",
    "9, 3, 4, 1",
    "16, 4, 5, 1",
    "5, 4, 5, 3",
    "7, 4, 7, 2",
    "7, 3, 7, 2",
    "8, 4, 7, 3",
    "6, 3, 10, 4",
    "6, 4, 15, 6",
    "10, 3, 10, 2",
    "12, 3, 11, 2",
    "13, 3, 13, 2",
    "15, 3, 14, 2",
    "12, 4, 11, 3",
    "13, 4, 13, 3"
  })
  void knownPerfectDesignsAreFound(int entrants, int seats, int rounds, int each) {
    IntSummaryStatistics pairs = meetings(entrants, seats);
    assertThat(List.of(pairs.getMin(), pairs.getMax())).containsOnly(each);
    assertThat(RoundRobin.draw(entrants, seats))
        .hasSize(rounds)
        .isEqualTo(RoundRobin.draw(entrants, seats));
  }

  @ParameterizedTest
  @CsvSource({"61, 3, 1.3, 3", "100, 5, 1.7, 4", "256, 3, 1.3, 3", "256, 16, 3.6, 8"})
  void aLargeFieldIsNotMuchLongerThanItMustBe(int entrants, int seats, double mean, int most) {
    IntSummaryStatistics pairs = meetings(entrants, seats);
    assertThat(pairs.getAverage()).isLessThan(mean);
    assertThat(pairs.getMax()).isLessThanOrEqualTo(most);
  }
}
