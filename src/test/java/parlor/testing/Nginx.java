package parlor.testing;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A real nginx on loopback, with all its files in one folder. */
public final class Nginx implements AutoCloseable {
  /** For a location: a response goes on only once it has ended, or has filled a buffer. */
  public static final String HOLD_BACK = "proxy_ignore_headers X-Accel-Buffering;";

  private final Process process;

  /** The site is what goes into {@code http}. It returns once the port listens. */
  public Nginx(Path folder, int port, String site) throws IOException {
    String temporary =
        Stream.of("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
            .map(kind -> kind + "_temp_path " + kind + ";")
            .collect(Collectors.joining());
    Files.writeString(
        Files.createDirectories(folder).resolve("nginx.conf"),
        "daemon off; master_process off; pid nginx.pid; events {} http { access_log off; "
            + temporary
            + site
            + "}");
    String program = Needs.program("nginx").toString();
    process =
        new ProcessBuilder(program, "-e", "stderr", "-p", folder.toString(), "-c", "nginx.conf")
            .redirectError(folder.resolve("nginx.log").toFile())
            .start();
    await()
        .pollInterval(Duration.ofMillis(20))
        .atMost(Http.PATIENCE)
        .failFast(() -> !process.isAlive())
        .ignoreExceptions()
        .untilAsserted(() -> new Socket(InetAddress.getLoopbackAddress(), port).close());
  }

  /** One plain server with these locations, which pass on the client's Host and WebSockets. */
  public static Nginx serving(Path folder, int port, String locations) throws IOException {
    return new Nginx(
        folder,
        port,
        """
        server {
          listen 127.0.0.1:%d;
          proxy_http_version 1.1;
          proxy_set_header Host $host;
          proxy_set_header Upgrade $http_upgrade;
          proxy_set_header Connection $http_connection;
          %s
        }
        """
            .formatted(port, locations));
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().join();
  }
}
