package parlor.account.roster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import parlor.base.Names;
import parlor.base.Refusal;
import parlor.base.Spelling;

/** Any file gives people whose names are allowed, or a refusal that is safe to show. */
public final class RosterFuzz {
  private RosterFuzz() {}

  public static void fuzzerTestOneInput(byte[] input) {
    try {
      Roster roster = Roster.read(new String(input, UTF_8));
      roster.faults().requireNone();
      assertThat(roster.entries())
          .isNotEmpty()
          .allMatch(one -> Names.clean(one.name()).equals(one.name()));
    } catch (Refusal refusal) {
      assertThat(
              refusal.getMessage().replace("\n", "").codePoints().allMatch(Spelling::isPrintable))
          .as(refusal.getMessage())
          .isTrue();
    }
  }
}
