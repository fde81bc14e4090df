package parlor.store.postgres;

import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.crypto.BadPaddingException;
import javax.security.auth.callback.UnsupportedCallbackException;
import org.apache.commons.lang3.Strings;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jdbi.v3.core.ConnectionException;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.postgresql.ds.PGSimpleDataSource;
import parlor.base.Spelling;
import parlor.base.files.FailureCauses;

/** Says in one line why a database cannot be used, and what to do about it. */
final class Diagnosis {
  private static final String LOGIN = "Check store.user and store.password, or those in the URL.";
  private static final String AUTHORITY =
      "Name the certificate of the database's authority with sslrootcert=FILE.";

  private Diagnosis() {}

  static String of(PostgresUrl url, Exception failure) {
    if (!(failure instanceof ConnectionException)) {
      return explain(failure);
    }
    // The driver tells only of the last host that it tried, and not why it passed over a standby.
    List<PostgresUrl> hosts = url.eachHost();
    if (hosts.size() == 1) {
      boolean mayBeStandby = state(failure).equals("08001") && !has(failure, IOException.class);
      return (mayBeStandby ? probe(url) : Optional.<String>empty()).orElse(explain(failure));
    }
    List<String> told = new ArrayList<>();
    for (PostgresUrl host : hosts) {
      probe(host).ifPresent(why -> told.add("[" + host.hosts() + "] " + why));
    }
    return told.isEmpty() ? explain(failure) : String.join(" ", told);
  }

  private static Optional<String> probe(PostgresUrl host) {
    PGSimpleDataSource source = host.dataSource();
    source.setTargetServerType("any");
    try (Handle handle = Jdbi.open(source)) {
      return whyReadOnly(handle);
    } catch (JdbiException e) {
      return Optional.of(explain(e));
    }
  }

  static boolean isStandby(Handle handle) {
    return handle.select("SELECT pg_is_in_recovery()").mapTo(boolean.class).one();
  }

  static Optional<String> whyReadOnly(Handle handle) {
    if (isStandby(handle)) {
      return Optional.of("It is a standby. Name the primary too, or promote this one.");
    }
    return handle.select("SHOW transaction_read_only").mapTo(String.class).one().equals("on")
        ? Optional.of("It is read-only. Turn default_transaction_read_only off.")
        : Optional.empty();
  }

  private static String explain(Exception failure) {
    if (has(failure, UnknownHostException.class)) {
      return "The host's name is not known. Check its spelling in the URL.";
    }
    String cause = FailureCauses.of(failure).replaceFirst("^(FATAL|ERROR): ", "");
    return (Spelling.printable(Strings.CS.appendIfMissing(cause, ".")) + " " + remedy(failure))
        .strip();
  }

  private static String remedy(Exception failure) {
    if (has(failure, SocketTimeoutException.class)) {
      return "Check the host and any firewall, and that a synchronous standby answers if there"
          + " must be one.";
    }
    if (has(failure, SocketException.class) || has(failure, EOFException.class)) {
      return "Check that PostgreSQL runs, and listens on that address and port.";
    }
    if (has(failure, BadPaddingException.class)
        || has(failure, UnsupportedCallbackException.class)) {
      return "Give the password of sslkey as sslpassword.";
    }
    if (has(failure, CertificateException.class)) {
      return AUTHORITY;
    }
    if (has(failure, FileNotFoundException.class)) {
      return "Name a file that this user can read, as in sslrootcert=FILE.";
    }
    return switch (state(failure)) {
      case "28P01" -> LOGIN;
      case "28000" -> "Check the user, sslmode, and the database's pg_hba.conf.";
      case "3D000" -> "Check its name, or make it: CREATE DATABASE name OWNER user.";
      case "42501" -> "Log in as the user that owns the database and Parlor's tables.";
      case "53300" -> "Close some, or raise max_connections or the CONNECTION LIMIT.";
      case "57P03" -> "Try again in a moment.";
      case "25006" -> "Name the primary, and leave targetServerType as it is.";
      // The driver's own refusals share their codes, as do PgBouncer's.
      case "08004", "08006", "08P01" -> remedyByWords(FailureCauses.of(failure));
      default -> "";
    };
  }

  private static String remedyByWords(String cause) {
    if (Strings.CS.containsAny(cause, "password", "authentication")) {
      return LOGIN;
    }
    if (cause.contains("startup parameter")) {
      return "Behind a pooler, set it with ALTER ROLE in place of the URL.";
    }
    if (cause.contains("hostname")) {
      return "Name the host as its certificate does.";
    }
    return cause.contains("SSL") ? "Set ssl=on in postgresql.conf, or change sslmode." : "";
  }

  private static boolean has(Exception failure, Class<? extends Throwable> cause) {
    return ExceptionUtils.indexOfType(failure, cause) >= 0;
  }

  private static String state(Exception failure) {
    return Optional.ofNullable(ExceptionUtils.throwableOfType(failure, SQLException.class))
        .map(SQLException::getSQLState)
        .orElse("");
  }
}
