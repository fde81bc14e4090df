package parlor.store.copy;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.testing.Database;
import parlor.testing.Postgres;
import parlor.testing.TestServer;

/** What a new format adds must be copied too, or be named here as something that is not. */
class CopiedTableTest {
  private static List<String> list(Handle sql, String query, Object... values) {
    return sql.select(query, values).mapTo(String.class).list();
  }

  private static List<String> copiedAnd(String... others) {
    return Stream.concat(CopiedTable.NAMES.stream(), Stream.of(others)).toList();
  }

  @Test
  void everyTableColumnAndSequenceOfBothSchemasIsCopied(@TempDir Path folder) {
    new TestServer(folder).close();
    try (Postgres database = Postgres.newDatabase();
        Handle sqlite = Database.in(folder).open();
        Handle postgres = database.jdbi().open()) {
      Moves.migrate(folder, database).said();
      assertThat(
              list(
                  sqlite,
                  "SELECT name FROM pragma_table_list"
                      + " WHERE type <> 'shadow' AND name NOT LIKE 'sqlite%'"))
          .hasSameElementsAs(copiedAnd("unindexed_words", "probe", "flyway_schema_history"));
      assertThat(list(postgres, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"))
          .hasSameElementsAs(copiedAnd("writers", "probe", "parlor_schema_history"));
      for (CopiedTable table : CopiedTable.all(sqlite, postgres)) {
        assertThat(table.columns())
            .hasSameElementsAs(
                list(
                    postgres,
                    "SELECT column_name FROM information_schema.columns"
                        + " WHERE table_schema = 'public' AND table_name = ?",
                    table.name()));
      }
      assertThat(list(postgres, "SELECT sequencename FROM pg_sequences"))
          .containsExactlyInAnyOrder(
              "finished_order", "replayed_matches_place_seq", "deleted_matches_place_seq");
      assertThat(list(postgres, "SELECT tgname FROM pg_trigger WHERE tgenabled <> 'O'")).isEmpty();
    }
  }
}
