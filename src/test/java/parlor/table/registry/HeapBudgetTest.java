package parlor.table.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import parlor.base.AddressQuota;

class HeapBudgetTest {
  private final HeapBudget<String> budget = new HeapBudget<>(1_000, 500);

  @Test
  void whatAMatchHasGrownToCountsAgainstNewOnes() {
    budget.add("m1", "eve", 100);
    budget.requireRoom("eve", 300);
    assertThat(budget.resize("m1", 350)).isEmpty();
    assertThatThrownBy(() -> budget.requireRoom("eve", 100))
        .hasMessageContaining("Your address")
        .hasFieldOrPropertyWithValue("ofAddress", true);
    budget.requireRoom("ada", 400);
    budget.add("m2", AddressQuota.NO_ADDRESS, 400);
    assertThatThrownBy(() -> budget.requireRoom("ada", 100))
        .hasMessageContaining("server is full")
        .hasFieldOrPropertyWithValue("ofAddress", false);
    budget.release("m1");
    budget.requireRoom("eve", 400);
  }

  @Test
  void anAddressThatOutgrowsItsShareLosesItsLargestMatch() {
    budget.add("other", "ada", 400);
    budget.add("large", "eve", 300);
    budget.add("small", "eve", 100);
    assertThat(budget.resize("small", 200)).isEmpty();
    assertThat(budget.resize("small", 201)).containsExactly("large");
    assertThat(budget.resize("large", 900)).as("it is ending already").isEmpty();
  }

  @Test
  void aFullServerEndsAMatchOfTheAddressThatHasTheMost() {
    budget.add("eve's", "eve", 250);
    budget.add("eve's other", "eve", 200);
    budget.add("bo's", "bo", 400);
    budget.add("ada's", "ada", 100);
    assertThat(budget.resize("ada's", 200)).containsExactly("eve's");
  }

  @Test
  void aHeapThatOtherThingsFillTakesFromTheMatchesButNotAll() {
    budget.add("large", "eve", 300);
    budget.add("small", "eve", 100);
    budget.add("ada's", "ada", 200);
    assertThat(budget.shed(1)).containsExactly("large");
    assertThat(budget.shed(1_000)).isEmpty();
  }
}
