package parlor.store;

import static org.assertj.core.api.Assertions.assertThat;

import org.jdbi.v3.core.Handle;
import org.junit.jupiter.api.Test;
import parlor.store.sqlite.DataFolder;
import parlor.testing.Database;
import parlor.testing.OwnServerCase;
import parlor.testing.Play;

/** Only the run on PostgreSQL includes it, which would otherwise pass on SQLite unnoticed. */
class OnPostgresCheck extends OwnServerCase {
  @Test
  void aTestServersMovesAreInPostgresql() {
    Play.moves(Play.open(server, StoreCase.PLAN), 4);
    try (Handle sql = Database.in(server.data()).open()) {
      assertThat(sql.select("SELECT version()").mapTo(String.class).one()).startsWith("PostgreSQL");
      assertThat(sql.select("SELECT count(*) FROM log").mapTo(int.class).one()).isPositive();
    }
    assertThat(DataFolder.databaseIn(server.data())).doesNotExist();
  }
}
