package parlor.store.copy;

import java.io.IOException;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** The rows of one store's tables. They pass one at a time, so memory holds no table. */
interface TableRows {
  interface RowSink {
    /** The values are as {@link ColumnType} says. */
    void accept(@Nullable Object[] row) throws SQLException, IOException;
  }

  interface RowSource {
    void sendTo(RowSink sink) throws SQLException, IOException;
  }

  long count(CopiedTable table);

  /** In no particular order. */
  void read(CopiedTable table, RowSink sink) throws SQLException, IOException;

  /** Afterwards the table has these rows and no others. */
  void fill(CopiedTable table, RowSource source) throws SQLException, IOException;
}
