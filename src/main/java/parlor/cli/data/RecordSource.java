package parlor.cli.data;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import parlor.app.config.TypedPath;
import parlor.base.Code;
import parlor.base.Refusal;

/** Where a record comes from: a file, a URL, or with {@code -} the standard input. */
record RecordSource(String argument, InputStream standardInput) {
  /** Many times the longest match that a table allows. */
  private static final int MAX_BYTES = 64 << 20;

  private static final Duration PATIENCE = Duration.ofSeconds(60);

  /** For messages. A URL's query may hold a token, so it is left out. */
  String name() {
    if (argument.equals("-")) {
      return "standard input";
    }
    return isUrl() ? argument.replaceFirst("\\?.*", "") : argument;
  }

  private boolean isUrl() {
    return argument.matches("(?i)https?://.*");
  }

  /** Refuses, with the cause, what cannot be read. */
  byte[] read() {
    try (InputStream in = open()) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw refusal("it is larger than " + (MAX_BYTES >> 20) + " MiB. Split it, or use --data.");
      }
      return bytes;
    } catch (NoSuchFileException | InvalidPathException e) {
      throw refusal("there is no such file.");
    } catch (AccessDeniedException e) {
      throw refusal("permission denied.");
    } catch (UnknownHostException e) {
      throw refusal("there is no such host.");
    } catch (IllegalArgumentException e) {
      throw refusal("it is not a well-formed URL.");
    } catch (IOException e) {
      throw refusal("it cannot be read: " + e.getMessage() + ".");
    }
  }

  private InputStream open() throws IOException {
    if (argument.equals("-")) {
      return standardInput;
    }
    if (isUrl()) {
      return fetch();
    }
    Path file = Path.of(TypedPath.expand(argument));
    if (Files.isDirectory(file)) {
      throw refusal("it is a folder. A server's data folder goes after --data.");
    }
    return Files.newInputStream(file);
  }

  /** A server's error is read like a record, since its body says what is wrong. */
  private InputStream fetch() throws IOException {
    HttpURLConnection http = (HttpURLConnection) URI.create(argument).toURL().openConnection();
    http.setConnectTimeout((int) PATIENCE.toMillis());
    http.setReadTimeout((int) PATIENCE.toMillis());
    int status = http.getResponseCode();
    if (status == 200) {
      return http.getInputStream();
    }
    if (http.getErrorStream() != null && AdminClient.isJson(http)) {
      return http.getErrorStream();
    }
    throw refusal("the server answers with status " + status + ".");
  }

  private static Refusal refusal(String cause) {
    return new Refusal(Code.BAD_REQUEST, cause);
  }
}
