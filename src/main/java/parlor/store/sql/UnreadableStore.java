package parlor.store.sql;

import parlor.base.StartFailure;
import parlor.base.files.FailureCauses;

/** The failure to report when what is stored cannot be read. */
public final class UnreadableStore {
  private UnreadableStore() {}

  public static StartFailure in(Object place, Exception failure) {
    return new StartFailure(
        "The database in " + place + " cannot be read: " + FailureCauses.of(failure), failure);
  }
}
