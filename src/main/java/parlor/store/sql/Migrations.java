package parlor.store.sql;

import java.util.Optional;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.MigrationInfo;
import org.flywaydb.core.api.MigrationState;
import org.flywaydb.core.api.configuration.FluentConfiguration;

/** The steps from one format of the store to the next. */
public final class Migrations {
  private Migrations() {}

  public static FluentConfiguration of(DataSource source, String location) {
    return Flyway.configure()
        .dataSource(source)
        .locations(location)
        .ignoreMigrationPatterns("*:pending");
  }

  /**
   * Why this release must not touch a database, to follow its name. It changes nothing.
   *
   * @param elsewhere how to use another, to follow "or"
   */
  public static Optional<String> whyRefused(Flyway migrations, String elsewhere) {
    if (migrations.validateWithResult().validationSuccessful) {
      return Optional.empty();
    }
    String left = ", and is left as it is. ";
    for (MigrationInfo step : migrations.info().applied()) {
      if (step.getState() == MigrationState.FUTURE_SUCCESS) {
        return Optional.of(
            " was written by a newer Parlor"
                + left
                + "Run that release, or restore a backup from before it.");
      }
      if (step.getState().isFailed()) {
        return Optional.of(
            " has an upgrade that failed (" + step.getScript() + ")" + left + "Restore a backup.");
      }
    }
    return Optional.of(
        " was written by a build whose database format differs from this one's"
            + left
            + "Run the build that wrote it, or "
            + elsewhere
            + ".");
  }
}
