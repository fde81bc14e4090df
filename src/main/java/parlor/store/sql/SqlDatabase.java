package parlor.store.sql;

import org.jdbi.v3.core.HandleCallback;

/** A database in this release's format, which this server alone may write. */
public interface SqlDatabase extends AutoCloseable {
  SqlDialect dialect();

  /** Whoever takes it closes it. */
  Committer committer();

  /** On the caller's thread, which may be any. A transaction in it sees one moment. */
  <T> T read(HandleCallback<T, RuntimeException> query);

  /** Whether there is room for new matches. */
  boolean hasRoom();

  /** Closes the readers' connections. */
  @Override
  void close();
}
