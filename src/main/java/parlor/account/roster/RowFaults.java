package parlor.account.roster;

import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import parlor.base.Code;
import parlor.base.Refusal;

/** What is wrong with a roster's rows, gathered so that one message has it all. */
public final class RowFaults {
  private static final int MAX_TOLD = 20;

  private final Map<Integer, String> byRow = new TreeMap<>();

  void add(int row, String cause) {
    byRow.putIfAbsent(row, cause);
  }

  /** A refusal of this step is the row's fault. */
  void at(int row, Runnable step) {
    try {
      step.run();
    } catch (Refusal refusal) {
      add(row, refusal.getMessage());
    }
  }

  int count() {
    return byRow.size();
  }

  public void requireNone() {
    if (!byRow.isEmpty()) {
      String more =
          byRow.size() > MAX_TOLD
              ? "\n" + (byRow.size() - MAX_TOLD) + " more rows have faults."
              : "";
      throw new Refusal(
          Code.BAD_REQUEST,
          byRow.entrySet().stream()
              .limit(MAX_TOLD)
              .map(fault -> "Row " + fault.getKey() + ": " + fault.getValue())
              .collect(Collectors.joining("\n", "Nothing was imported.\n", more)));
    }
  }
}
