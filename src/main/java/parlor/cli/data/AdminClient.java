package parlor.cli.data;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.MalformedURLException;
import java.net.Proxy;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import parlor.app.config.Installation;
import parlor.base.Json;
import parlor.base.Spelling;
import parlor.base.StartFailure;
import parlor.store.sqlite.DataFolder;

/** Calls a running server's {@code /admin}. Whatever goes wrong is a {@link StartFailure}. */
record AdminClient(String url, String token) {
  private static final int PATIENCE_MILLIS = 30_000;

  static {
    // Without it, a Host that we set is dropped.
    System.setProperty("sun.net.http.allowRestrictedHeaders", "true");
  }

  /** With no URL, it is that of the server which has the data folder. */
  static AdminClient of(Installation installation, @Nullable String url) {
    Path data = installation.data().toAbsolutePath().normalize();
    return new AdminClient(
        url != null
            ? url.strip().replaceFirst("/+$", "")
            : read(
                DataFolder.urlIn(data),
                "No server is running on " + data + ". Pass its folder with --data."),
        installation
            .adminToken()
            .orElseGet(
                () ->
                    read(
                        data.resolve(DataFolder.TOKEN_FILE),
                        "There is no "
                            + DataFolder.TOKEN_FILE
                            + " in "
                            + data
                            + ". Pass --data or --config, or set PARLOR_ADMIN_TOKEN.")));
  }

  private static String read(Path file, String ifMissing) {
    try {
      return Files.readString(file).strip();
    } catch (NoSuchFileException e) {
      throw new StartFailure(ifMissing, e);
    } catch (IOException e) {
      throw new StartFailure(file + " cannot be read. Run this as the server's user.", e);
    }
  }

  JsonNode get(String path) {
    return send(path, null);
  }

  JsonNode post(String path, ObjectNode body) {
    return send(path, Json.bytes(body));
  }

  JsonNode upload(String path, byte[] file) {
    return send(path, file);
  }

  private JsonNode send(String path, byte @Nullable [] body) {
    try {
      // Java takes the zone of an IPv6 address unescaped, and would send it as part of the Host.
      URL target = URI.create(url.replaceFirst("%25(?=[^/]+])", "%") + "/admin" + path).toURL();
      if (!(target.openConnection(Proxy.NO_PROXY) instanceof HttpURLConnection http)
          || target.getAuthority() == null) {
        throw new IllegalArgumentException();
      }
      http.setRequestProperty("Host", target.getAuthority().replaceAll(".*@|%[^]]*", ""));
      http.setConnectTimeout(PATIENCE_MILLIS);
      http.setReadTimeout(PATIENCE_MILLIS);
      http.setInstanceFollowRedirects(false);
      http.setRequestProperty("Authorization", "Bearer " + token);
      if (body != null) {
        http.setDoOutput(true);
        http.getOutputStream().write(body);
      }
      return answer(http);
    } catch (IllegalArgumentException | MalformedURLException e) {
      throw new StartFailure(
          "--url must be like http://127.0.0.1:8080, not " + Spelling.quote(url) + ".", e);
    } catch (IOException e) {
      throw new StartFailure("No server answers at " + url + ": " + e.getMessage() + ".", e);
    }
  }

  /** A proxy may add a charset. */
  static boolean isJson(HttpURLConnection http) {
    return String.valueOf(http.getContentType()).startsWith("application/json");
  }

  private JsonNode answer(HttpURLConnection http) throws IOException {
    int status = http.getResponseCode();
    try (InputStream body = status == 200 ? http.getInputStream() : http.getErrorStream()) {
      if (body == null || !isJson(http)) {
        throw new StartFailure(
            url + " answers with status " + status + ", and not as Parlor's /admin does.");
      }
      JsonNode json = Json.MAPPER.readTree(body);
      if (status != 200) {
        throw new StartFailure(json.path("message").asText());
      }
      return json;
    }
  }
}
