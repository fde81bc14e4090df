package parlor.store.copy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.sql.SQLException;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.PGCopyInputStream;
import org.postgresql.copy.PGCopyOutputStream;

/**
 * The rows of a PostgreSQL store, through {@code COPY} in its binary format. A copy that fails is
 * left open, since to close it would wait for the rest: the connection must be aborted.
 */
record PostgresRows(Handle database) implements TableRows {
  /** The format's signature, no flags and no extension. */
  private static final String HEADER = "PGCOPY\n\377\r\n\0" + "\0".repeat(8);

  /** In place of a value's length it means NULL, and in place of a row's width the end. */
  private static final int NONE = -1;

  private static final int BUFFER_BYTES = 64 << 10;

  @Override
  public long count(CopiedTable table) {
    return database.select("SELECT count(*) FROM " + table.name()).mapTo(Long.class).one();
  }

  @Override
  public void read(CopiedTable table, RowSink sink) throws SQLException, IOException {
    // SQLite's full-text index takes rows many times faster in the order of their ids.
    String order = table.name().equals(CopiedTable.WORDS) ? " ORDER BY id" : "";
    DataInputStream in =
        new DataInputStream(
            new PGCopyInputStream(
                connection(),
                "COPY (SELECT %s FROM %s%s) TO STDOUT (FORMAT binary)"
                    .formatted(table.columnList(), table.name(), order)));
    in.readFully(new byte[HEADER.length()]);
    while (in.readShort() != NONE) {
      @Nullable Object[] row = new Object[table.types().size()];
      for (int column = 0; column < row.length; column++) {
        row[column] = readValue(in, table.types().get(column));
      }
      sink.accept(row);
    }
    // The statement ends only once the stream has been read to its end.
    in.readAllBytes();
  }

  private static @Nullable Object readValue(DataInputStream in, ColumnType type)
      throws IOException {
    int length = in.readInt();
    if (length == NONE) {
      return null;
    }
    return switch (type) {
      case INTEGER -> (long) in.readInt();
      case BIGINT -> in.readLong();
      case BOOLEAN -> in.readBoolean();
      case DOUBLE -> in.readDouble();
      case TEXT -> new String(readBytes(in, length), UTF_8);
      case BYTES -> readBytes(in, length);
    };
  }

  private static byte[] readBytes(DataInputStream in, int length) throws IOException {
    byte[] bytes = new byte[length];
    in.readFully(bytes);
    return bytes;
  }

  @Override
  public void fill(CopiedTable table, RowSource source) throws SQLException, IOException {
    // FREEZE spares the database a second writing of each page, and needs the TRUNCATE.
    database.execute("TRUNCATE " + table.name());
    PGCopyOutputStream copy =
        new PGCopyOutputStream(
            connection(),
            "COPY %s (%s) FROM STDIN (FORMAT binary, FREEZE)"
                .formatted(table.name(), table.columnList()));
    DataOutputStream out = new DataOutputStream(new BufferedOutputStream(copy, BUFFER_BYTES));
    out.write(HEADER.getBytes(ISO_8859_1));
    source.sendTo(
        row -> {
          out.writeShort(row.length);
          for (int column = 0; column < row.length; column++) {
            writeValue(out, table.types().get(column), row[column]);
          }
        });
    out.writeShort(NONE);
    out.flush();
    copy.endCopy();
  }

  private static void writeValue(DataOutputStream out, ColumnType type, @Nullable Object value)
      throws IOException {
    if (value == null) {
      out.writeInt(NONE);
      return;
    }
    switch (type) {
      case INTEGER -> sized(out, Integer.BYTES).writeInt(((Long) value).intValue());
      case BIGINT -> sized(out, Long.BYTES).writeLong((Long) value);
      case BOOLEAN -> sized(out, 1).writeBoolean((Boolean) value);
      case DOUBLE -> sized(out, Double.BYTES).writeDouble((Double) value);
      case TEXT -> writeBytes(out, ((String) value).getBytes(UTF_8));
      case BYTES -> writeBytes(out, (byte[]) value);
    }
  }

  private static void writeBytes(DataOutputStream out, byte[] bytes) throws IOException {
    sized(out, bytes.length).write(bytes);
  }

  private static DataOutputStream sized(DataOutputStream out, int length) throws IOException {
    out.writeInt(length);
    return out;
  }

  private PGConnection connection() throws SQLException {
    return database.getConnection().unwrap(PGConnection.class);
  }
}
