package parlor.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.yaml.snakeyaml.Yaml;
import parlor.app.config.Config;
import parlor.app.config.Installation;
import parlor.base.Json;
import parlor.store.postgres.PostgresUrl;
import parlor.testing.Http;
import parlor.testing.ManualTime;
import parlor.testing.Needs;
import parlor.testing.Nginx;
import parlor.testing.Ports;
import parlor.testing.TestServer;

/**
 * The nginx site and the systemd unit in {@code config}, with only names, ports and paths changed.
 */
class DeploymentTest {
  private static final Path UNIT = Path.of("config", "parlor.service");

  @TempDir Path folder;
  private final List<Process> started = new ArrayList<>();

  @AfterEach
  void stop() {
    started.forEach(Process::destroy);
    started.forEach(process -> process.onExit().join());
  }

  private Process run(String program, String... arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of(Needs.program(program).toString()));
    command.addAll(List.of(arguments));
    Process process =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    started.add(process);
    return process;
  }

  private static String output(Process process) throws Exception {
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }

  @Test
  void systemdFindsNoFaultInTheUnit() throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Path unit =
        Files.writeString(
            folder.resolve("parlor.service"),
            Files.readString(UNIT).replace("/usr/bin/java", java));
    assertThat(output(run("systemd-analyze", "verify", unit.toString())))
        .doesNotContain("parlor.service");
  }

  /** Under each of these systemd 257 has bubblewrap fail. Running it as PID 1 would need root. */
  @Test
  void theUnitLeavesTheSandboxWhatItNeeds() throws IOException {
    List<String> lines = Files.readAllLines(UNIT);
    assertThat(lines)
        .noneMatch(
            line ->
                line.matches(
                    "(Protect(KernelTunables|KernelLogs|Hostname)|RestrictSUIDSGID|ProcSubset)=(?!no$).*"))
        .contains("OOMPolicy=continue")
        .filteredOn(line -> line.startsWith("RestrictNamespaces="))
        .containsExactly("RestrictNamespaces=user mnt pid net ipc uts cgroup");
  }

  @Test
  void onlyTheImageForHostingIsLoosened() throws IOException {
    assertThat(Files.readString(Path.of("docker", "Dockerfile")))
        .contains(" AS hosting\n")
        .endsWith("\nFROM server\n");
    assertThat(Files.readString(Path.of("docker", "compose.yaml")))
        .doesNotContain("unconfined", "target:");
    assertThat(Files.readString(Path.of("docker", "compose.hosting.yaml")))
        .contains(
            "target: hosting",
            "seccomp=unconfined",
            "apparmor=unconfined",
            "systempaths=unconfined")
        .doesNotContain("privileged", "cap_add");
  }

  @Test
  void composesDatabaseHasNoPublishedPortAndNoDefaultPassword() throws IOException {
    JsonNode services =
        Json.tree(new Yaml().load(Files.readString(Path.of("docker/compose.postgres.yaml"))))
            .path("services");
    String password = services.at("/postgres/environment/POSTGRES_PASSWORD").asText();
    assertThat(password).startsWith("${POSTGRES_PASSWORD:?");
    assertThat(services.path("postgres").has("ports")).isFalse();

    Map<String, String> environment =
        services
            .at("/parlor/environment")
            .propertyStream()
            .collect(Collectors.toMap(Map.Entry::getKey, entry -> entry.getValue().asText()));
    PostgresUrl url =
        Installation.read(new Config(Map.of(), environment, null)).storeUrl().orElseThrow();
    assertThat(url)
        .hasToString(
            "postgres://postgres:5432/"
                + services.at("/postgres/environment/POSTGRES_DB").asText());
    assertThat(url.dataSource().getPassword()).isEqualTo(password);
  }

  @Test
  void theSitePassesTheLargestUploadOnItsRouteAlone() throws Exception {
    Needs.sandbox();
    int port = Ports.next();
    String url = "https://localhost:" + port;
    Files.write(folder.resolve("bot.zip"), new byte[8 << 20]);
    try (TestServer server =
            new TestServer(
                folder.resolve("data"), "hosting.enabled=true", "http.public-url=" + url);
        Nginx nginx = startNginx(port, server.httpPort())) {
      String bearer = "Authorization: Bearer " + server.signUp("Ann").token();
      assertThat(
              output(
                  curl(
                      "-H", bearer, "-Fgame=connect4", "-Ffile=@bot.zip", url + "/api/me/uploads")))
          .contains("It is no zip");
      assertThat(output(curl("--http1.1", "-H", bearer, "-Ffile=@bot.zip", url + "/api/me/bots")))
          .contains("413 Request Entity Too Large", "nginx");
    }
  }

  @Test
  void everyDoorWorksThroughTheSiteWithTheUnitsSettings() throws Exception {
    int port = Ports.next();
    String url = "https://localhost:" + port;
    Map<String, String> environment =
        Files.readAllLines(UNIT).stream()
            .filter(line -> line.startsWith("Environment="))
            .map(line -> line.replace("https://games.example.org", url).split("=", 3))
            .collect(Collectors.toMap(parts -> parts[1], parts -> parts[2]));
    Map<String, String> flags =
        Map.of(
            "data",
            folder.resolve("data").toString(),
            "http-port",
            "0",
            "telnet-port",
            "0",
            "tables.perpetual",
            "[]");
    try (Server server = new Server(new Config(flags, environment, null), new ManualTime());
        Nginx nginx = startNginx(port, server.services().network().httpPort())) {
      assertThat(output(curl(url + "/health"))).contains("ok");
      for (String path :
          List.of(
              "/admin",
              "/metrics",
              "/console",
              "/console;x",
              "/%63onsole",
              "/admin/console/sign-in",
              "/admin;x/matches",
              "/metrics;x",
              "//metrics",
              "/%6detrics",
              "/;x/admin",
              "/x/../metrics",
              "/admin/matches/..%2F..%2Fx/abort")) {
        assertThat(output(curl("--path-as-is", "-w", " %{http_code}", url + path)))
            .as(path)
            .endsWith(" 404");
      }

      String token =
          Json.object(
                  output(
                      curl("-X", "POST", "-H", "Origin: " + url, url + "/bot/anon?games=connect4")))
              .path("token")
              .asText();
      BufferedReader events = curl("--http2", url + "/api/stream?token=" + token).inputReader();
      assertThat(events.readLine()).isEqualTo("event: hello");
      String bearer = "Authorization: Bearer " + token;
      BufferedReader lines =
          curl("--http1.1", "-H", bearer, url + "/bot/stream/event").inputReader();
      Http direct = new Http(server.localUrl());
      String admin = server.folder().adminToken();
      await().until(() -> direct.get("/admin", admin).json().at("/sessions/bot").asInt() == 1);
      output(
          curl(
              "-H",
              bearer,
              "-H",
              "X-Forwarded-For: 203.0.113.9",
              url + "/bot/challenge",
              "-d",
              "{\"team\":\"house\",\"name\":\"greedy\",\"game\":\"connect4\"}"));
      assertThat(lines.readLine()).contains("GameStart");
      assertThat(direct.get("/admin/matches", admin).json().at("/0/address").asText())
          .as("a forged hop is dropped")
          .isEqualTo("127.0.0.1");

      assertThat(pingByWebSocket(url)).isEqualTo("RES 1 OK");
      output(curl(url + "/api/invites/" + token + "?token=" + token));
      await()
          .until(
              () ->
                  Files.readString(folder.resolve("parlor.log")).contains("GET /api/invites 404"));
      assertThat(Files.readString(folder.resolve("parlor.log"))).doesNotContain(token);
    }
  }

  private Nginx startNginx(int port, int parlorPort) throws Exception {
    output(
        run(
            "openssl",
            ("req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout privkey.pem -out fullchain.pem"
                    + " -subj /CN=localhost -addext subjectAltName=DNS:localhost")
                .split(" ", -1)));
    String site =
        Files.readString(Path.of("config", "nginx.conf"))
            .replace("/etc/letsencrypt/live/games.example.org", folder.toString())
            .replace("/var/log/nginx", folder.toString())
            .replace("games.example.org", "localhost")
            .replace("127.0.0.1:8080", "127.0.0.1:" + parlorPort)
            .replace("listen 443", "listen 127.0.0.1:" + port)
            .replace("listen 80", "listen 127.0.0.1:" + Ports.next());
    return new Nginx(folder, port, site);
  }

  private Process curl(String... arguments) throws IOException {
    return run(
        "curl",
        Stream.concat(
                Stream.of(
                    "-sSN4", "--noproxy", "*", "--max-time", "30", "--cacert", "fullchain.pem"),
                Stream.of(arguments))
            .toArray(String[]::new));
  }

  private String pingByWebSocket(String url) throws Exception {
    KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
    trusted.load(null, null);
    try (InputStream certificate = Files.newInputStream(folder.resolve("fullchain.pem"))) {
      trusted.setCertificateEntry(
          "site", CertificateFactory.getInstance("X.509").generateCertificate(certificate));
    }
    TrustManagerFactory trust =
        TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    trust.init(trusted);
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(null, trust.getTrustManagers(), null);
    CompletableFuture<String> answer = new CompletableFuture<>();
    WebSocket socket =
        HttpClient.newBuilder()
            .sslContext(tls)
            .build()
            .newWebSocketBuilder()
            .header("Origin", url)
            .buildAsync(
                URI.create(url.replace("https", "wss") + "/ws"),
                new WebSocket.Listener() {
                  @Override
                  public CompletionStage<?> onText(
                      WebSocket from, CharSequence text, boolean last) {
                    answer.complete(text.toString());
                    return null;
                  }
                })
            .get();
    socket.sendText("REQ 1 session.ping", true);
    String line = answer.get();
    socket.abort();
    return line;
  }
}
