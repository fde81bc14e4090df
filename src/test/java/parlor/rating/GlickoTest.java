package parlor.rating;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class GlickoTest {
  private static Glicko.Played against(double rating, double deviation, double score) {
    return new Glicko.Played(new Glicko(rating, deviation, 0.06), score);
  }

  /** The paper rounds at each step, which moves its last digits by less than one. */
  @Test
  void reproducesTheExampleInGlickmansPaper() {
    Glicko after =
        new Glicko(1500, 200, 0.06)
            .after(List.of(against(1400, 30, 1), against(1550, 100, 0), against(1700, 300, 0)));
    assertThat(after.rating()).isCloseTo(1464.06, within(0.01));
    assertThat(after.deviation()).isCloseTo(151.52, within(0.01));
    assertThat(after.volatility()).isCloseTo(0.05999, within(0.00001));
  }

  @Test
  void anUpsetRaisesTheVolatility() {
    Glicko after = new Glicko(1200, 50, 0.06).after(List.of(against(2200, 50, 1)));
    assertThat(after.volatility()).isBetween(0.060001, 0.061);
    assertThat(after.rating()).isBetween(1210.0, 1220.0);
  }

  @Test
  void staysSaneWhenOnePlayerWinsForEver() {
    Glicko winner = Glicko.NEW;
    Glicko loser = Glicko.NEW;
    for (int match = 0; match < 100_000; match++) {
      Glicko next = winner.after(List.of(new Glicko.Played(loser, 1)));
      loser = loser.after(List.of(new Glicko.Played(winner, 0)));
      winner = next;
    }
    assertThat(winner.rating()).isBetween(2000.0, 4000.0);
    assertThat(winner.deviation()).isLessThan(Glicko.NEW.deviation() + 1);
  }

  @Test
  void twoEqualsWhoTossACoinStaySettled() {
    Random coin = new Random(1);
    Glicko one = Glicko.NEW;
    Glicko other = Glicko.NEW;
    for (int match = 0; match < 300_000; match++) {
      int score = coin.nextInt(2);
      Glicko next = one.after(List.of(new Glicko.Played(other, score)));
      other = other.after(List.of(new Glicko.Played(one, 1 - score)));
      one = next;
    }
    assertThat(one.deviation()).isBetween(50.0, 75.0);
    assertThat(one.rating()).isBetween(1300.0, 1700.0);
  }

  @Test
  void aStoredRatingThatHasBlownUpSettlesAgain() {
    Glicko rating = new Glicko(1500, 314, 1.2);
    for (int match = 0; match < 50; match++) {
      rating = rating.after(List.of(against(1500, 60, match % 2)));
    }
    assertThat(rating.deviation()).isLessThan(75);
  }
}
