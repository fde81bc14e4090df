package parlor.store.sql;

import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;

/** The writer's connection to its database. For the writer's thread. */
public interface Committer extends AutoCloseable {
  /** Statements that succeed or fail together. They may be run again after a rollback. */
  interface Work {
    void run(Statements sql) throws SQLException;

    /** Called on the writer's thread once they are durable. */
    default void committed() {}
  }

  /** The answer to a commit was lost, so it may or may not have been made. */
  final class UnknownOutcome extends Exception {
    private final transient Inquiry inquiry;

    public UnknownOutcome(Exception cause, Inquiry inquiry) {
      super(cause);
      this.inquiry = inquiry;
    }

    Inquiry inquiry() {
      return inquiry;
    }
  }

  /** Finds out what became of a commit. No other may be made until it has. */
  interface Inquiry {
    /**
     * An answer is final: a commit that has not been made by then never will be.
     *
     * @throws SQLException while the database cannot tell
     */
    boolean wasCommitted() throws SQLException;
  }

  /**
   * Returns once the work is durable.
   *
   * @throws SQLException if nothing was written
   */
  void commit(Work work) throws SQLException, UnknownOutcome;

  /** Whether it was a row that the database refused, so that other rows may still be written. */
  boolean isBadRow(SQLException failure);

  /** How often it must commit, even with nothing to write, to keep its right to. */
  default Optional<Duration> heartbeat() {
    return Optional.empty();
  }

  @Override
  void close() throws SQLException;
}
