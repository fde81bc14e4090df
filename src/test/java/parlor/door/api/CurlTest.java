package parlor.door.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import parlor.base.Json;
import parlor.door.WithServer;
import parlor.testing.Http;
import parlor.testing.Manual;
import parlor.testing.Needs;
import parlor.testing.Ports;

/** The manual's commands, and the stream as curl and nginx pass it on. */
class CurlTest extends WithServer {
  private static final String NGINX =
      """
      daemon off;
      master_process off;
      pid nginx.pid;
      events {}
      http {
        access_log off;
        client_body_temp_path .;
        proxy_temp_path .;
        fastcgi_temp_path .;
        uwsgi_temp_path .;
        scgi_temp_path .;
        server {
          listen 127.0.0.1:%d;
          location / { proxy_pass %s; }
        }
      }
      """;

  private final List<Process> started = new ArrayList<>();

  @AfterEach
  void stopProcesses() {
    for (Process process : started) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly().onExit().join();
    }
  }

  private Process run(String... command) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().put("no_proxy", "*");
    Process process = builder.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    started.add(process);
    // A read of its output cannot be interrupted, so a frame that never comes ends this way.
    CompletableFuture.delayedExecutor(Http.PATIENCE.toSeconds(), TimeUnit.SECONDS)
        .execute(process::destroyForcibly);
    return process;
  }

  private Process shell(String script) throws IOException {
    Needs.program("curl");
    return run(Needs.program("bash").toString(), "-e", "-c", script);
  }

  private static JsonNode nextFrame(BufferedReader stream) throws IOException {
    String line = stream.readLine();
    while (line != null && !line.startsWith("data: ")) {
      line = stream.readLine();
    }
    assertThat(line).as("the next frame").isNotNull();
    return Json.object(line.substring("data: ".length()));
  }

  @Test
  void theManualsCommandsWatchANewServer() throws Exception {
    restart("tables.perpetual=[tic-tac-toe]");
    Manual manual = new Manual("event-stream.md", server);
    BufferedReader stream = shell(manual.blocks("sh stream").get(0)).inputReader();
    String session = nextFrame(stream).at("/body/session").asText();
    assertThat(shell("SESSION=" + session + "\n" + manual.blocks("sh subscribe").get(0)).waitFor())
        .isZero();
    assertThat(nextFrame(stream).path("t").asText()).isEqualTo("snapshot");
    nextFrame(stream);
    server.advance(Duration.ofMillis(600));
    JsonNode shown = nextFrame(new BufferedReader(new StringReader(manual.blocks("text").get(0))));
    assertThat(nextFrame(stream).toString().replaceAll("(\"move\":|cell )\\d", "$14"))
        .isEqualTo(shown.toString());
  }

  @Test
  void theManualsCommandsPlayAGameAndVerifyIt() throws Exception {
    Needs.program("jq");
    Needs.program("sha256sum");
    String parlor =
        "'%s' -XX:TieredStopAtLevel=1 -cp '%s' parlor.cli.Main"
            .formatted(
                Path.of(System.getProperty("java.home"), "bin", "java"),
                System.getProperty("java.class.path"));
    String script = String.join("", new Manual("table-api.md", server).blocks("sh"));
    Process shell = shell(script.replace("java -jar target/parlor.jar", parlor));
    List<String> output = shell.inputReader().lines().toList();
    assertThat(shell.waitFor()).isZero();
    JsonNode record = Json.object(Files.readString(folder.resolve("match.json")));
    assertThat(record.path("reason").asText()).isEqualTo("normal");
    assertThat(output)
        .startsWith(
            "0",
            "\"Ann to put X on a cell\"",
            "{\"index\":4,\"label\":\"Cell 4\",\"action\":{\"type\":\"move\",\"move\":4},\"picks\":[{\"part\":0,\"name\":\"4\"}]}",
            "Ann puts X on cell 4")
        .endsWith(record.path("chain").asText() + "  -");
    assertThat(output.get(output.size() - 2)).startsWith("m1 is right");
  }

  @Test
  void theManualsGuestsMeetInTheLobby() throws Exception {
    Needs.program("jq");
    Process shell = shell(new Manual("lobby.md", server).blocks("sh").get(0));
    assertThat(shell.inputReader().lines()).containsExactly("\"t1\"", "[[\"Ann\",\"Ben\"],true]");
  }

  @Test
  void eachFrameArrivesAtOnceWithCurlCompressed() throws IOException {
    followMoveByMove(server.url());
  }

  @Test
  void eachFrameArrivesAtOnceThroughNginx() throws IOException {
    int port = Ports.next();
    Path config =
        Files.writeString(folder.resolve("nginx.conf"), NGINX.formatted(port, server.url()));
    run(
        Needs.program("nginx").toString(),
        "-e",
        "stderr",
        "-p",
        folder.toString(),
        "-c",
        config.toString());
    Http proxy = new Http("http://127.0.0.1:" + port);
    await()
        .pollInterval(Duration.ofMillis(10))
        .ignoreExceptions()
        .until(() -> proxy.get("/health").status() == 200);
    followMoveByMove(proxy.url());
  }

  /**
   * No move is made until the last one's frames are in, so a frame that is held back never comes.
   */
  private void followMoveByMove(String url) throws IOException {
    Pair pair = pair("connect4");
    BufferedReader stream =
        run(Needs.program("curl").toString(), "-sN", "--compressed", url + "/api/stream")
            .inputReader();
    ObjectNode subscribe = Json.object().put("table", pair.table()).put("mode", "focus");
    subscribe.set("session", nextFrame(stream).at("/body/session"));
    new Http(url).post("/api/subscribe", null, subscribe.toString()).expect(204);
    for (int seq = 0; seq < 4; seq++) {
      assertThat(nextFrame(stream).path("t").asText()).isEqualTo(seq == 0 ? "snapshot" : "event");
      assertThat(nextFrame(stream).path("seq").asInt()).isEqualTo(seq);
      (seq % 2 == 0 ? pair.ann() : pair.ben()).move(3);
    }
  }
}
