package parlor.base;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class AddressQuotaTest {
  @Test
  void anAddressGetsHalfAndAllTogetherTheTotal() {
    AddressQuota quota = new AddressQuota(Limit.IDENTITIES, 5, "identities");
    quota.restore("a");
    quota.take("a");
    assertThatThrownBy(() -> quota.take("a")).hasMessageContaining("Your address has 2 identities");
    quota.release("a");
    quota.take("a");
    for (int more = 0; more < 3; more++) {
      quota.take(AddressQuota.NO_ADDRESS);
    }
    assertThatThrownBy(() -> quota.take("b")).hasMessageContaining("limit of 5 identities");
  }
}
