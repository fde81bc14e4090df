package parlor.door.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import parlor.testing.Http;
import parlor.testing.RawHttp;
import parlor.testing.StarterBot;
import parlor.testing.TestServer;

class PageDoorTest {
  @TempDir static Path data;
  private static TestServer server;

  @BeforeAll
  static void start() {
    server = new TestServer(data.resolve("shared"));
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void everyAddressGivesThePageUnderAStrictPolicy() {
    for (String address :
        List.of("/", "/play", "/join/abc", "/tables/t7?token=x", "/matches/m3", "/history")) {
      Http.Answer page = server.http().get(address);
      assertThat(page.status()).as(address).isEqualTo(200);
      assertThat(page.header("Content-Type")).isEqualTo("text/html; charset=utf-8");
      assertThat(page.header("Content-Security-Policy"))
          .startsWith("default-src 'none'; script-src 'self';")
          .doesNotContain("unsafe");
    }
  }

  @Test
  void aFileIsSentAgainOnlyIfItHasChanged() {
    Http http = server.http();
    Http.Answer first = http.get("/page/main.js");
    String otherTag = http.get("/page/lib/api.js").header("ETag");

    assertThat(first.header("Cache-Control")).isEqualTo("no-cache");
    assertThat(
            http.send("GET", "/page/main.js", null, null, "If-None-Match", first.header("ETag"))
                .status())
        .isEqualTo(304);
    assertThat(http.send("GET", "/page/main.js", null, null, "If-None-Match", otherTag).text())
        .isEqualTo(first.text());
  }

  @ParameterizedTest
  @ValueSource(strings = {"/play", "/bot.py", "/docs", "/docs/swagger-ui.css", "/openapi.json"})
  void aTagIsKnownAsProxiesPassItOn(String path) throws IOException {
    try (RawHttp http = new RawHttp(server.httpPort())) {
      String weak = http.get(path).headers().get("ETag");
      for (String tags :
          List.of(
              "*",
              weak.substring(2),
              "\"a\", " + weak,
              "\"a\"\r\nIf-None-Match: " + weak,
              weak.replaceAll("\"$", "-gzip\""))) {
        RawHttp.Answer answer = http.get(path, "If-None-Match: " + tags);
        assertThat(answer.status()).as(tags).isEqualTo(304);
        assertThat(answer.headers()).containsEntry("ETag", weak);
      }
      assertThat(http.get(path, "If-None-Match: \"*\"").status()).isEqualTo(200);
    }
  }

  @Test
  void aFileIsCompressedForWhoeverTakesThat() throws Exception {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(server.url() + "/page/main.js"))
            .header("Accept-Encoding", "br, gzip;q=0.5")
            .build();
    try (var body =
        new GZIPInputStream(
            Http.CLIENT.send(request, HttpResponse.BodyHandlers.ofInputStream()).body())) {
      assertThat(new String(body.readAllBytes(), UTF_8))
          .isEqualTo(
              server
                  .http()
                  .send("GET", "/page/main.js", null, null, "Accept-Encoding", "gzip;q=0")
                  .text());
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"bot.py", "bot.mjs", "starter.py", "starter.mjs", "Starter.java", "starter.cpp"})
  void aStarterIsServedAsText(String name) {
    Http.Answer starter = server.http().get("/" + name);
    assertThat(starter.header("Content-Type")).isEqualTo("text/plain; charset=utf-8");
    assertThat(StarterBot.script(name)).content(UTF_8).isEqualTo(starter.text());
  }

  @Test
  void onlyThePagesOwnFilesAreServed() {
    for (String path :
        List.of(
            "/page/none.js",
            "/page/lib",
            "/page/../version.txt",
            "/page/%2e%2e/version.txt",
            "/page/..%2fversion.txt")) {
      assertThat(server.http().get(path).status()).as(path).isEqualTo(404);
    }
  }

  @Test
  void aBrowserGetsAPageWhereAProgramGetsJson() throws IOException {
    String browser = "Accept: text/html,application/xhtml+xml,*/*;q=0.8";
    try (TestServer proxied =
            new TestServer(data.resolve("prefixed"), "http.public-url=http://127.0.0.1/parlor");
        RawHttp http = new RawHttp(proxied.httpPort())) {
      for (String path :
          List.of("/nope", "/nope/", "/parlor/no/pe", "/docs/nope", "/evil.example/")) {
        RawHttp.Answer page = http.get(path, browser);
        assertThat(page.status()).as(path).isEqualTo(404);
        assertThat(page.body()).contains("No such page", "href=\"/parlor/play\"");
      }
      for (String path : List.of("/history/", "/parlor/docs/", "/parlor/tables/t1/", "/console/")) {
        for (String query : List.of("", "?search=%C3%A9&next=//evil.example")) {
          RawHttp.Answer moved = http.get(path + query, browser);
          assertThat(moved.status()).as(path).isEqualTo(302);
          assertThat(URI.create("http://site" + path).resolve(moved.headers().get("Location")))
              .hasToString("http://site" + path.replaceAll("/+$", "") + query);
        }
      }
      assertThat(http.get("//evil.example/", browser).status()).isEqualTo(404);
      for (String accept :
          List.of(
              "*/*",
              "application/json, text/html;q=0",
              "text/html, image/gif, image/jpeg, */*; q=.2")) {
        for (String path : List.of("/nope", "/history/", "/docs/", "/docs/nope")) {
          assertThat(http.get(path, "Accept: " + accept).body()).as(path).contains("\"not_found\"");
        }
      }
    }
  }

  @Test
  void thePageLearnsWhereItsLinksLead() {
    JsonNode local = server.http().get("/api/site").expect(200);
    assertThat(local.path("base_url").asText()).isEqualTo(server.url());
    assertThat(local.path("telnet_port").asInt()).isEqualTo(server.telnetPort());
    assertThat(local.path("loopback_only").asBoolean()).isTrue();

    try (TestServer proxied =
        new TestServer(data.resolve("proxied"), "http.public-url=https://games.example")) {
      JsonNode site = proxied.http().get("/api/site").expect(200);
      assertThat(site.path("base_url").asText()).isEqualTo("https://games.example");
      assertThat(site.path("loopback_only").asBoolean()).isFalse();
    }
  }

  @Test
  void aWishForNothingThatExistsIsHeededOnEveryRoute() throws IOException {
    try (RawHttp client = new RawHttp(server.httpPort())) {
      assertThat(client.get("/api/games", "If-None-Match: *").status()).isEqualTo(304);
      assertThat(client.get("/api/tables/t999", "If-None-Match: *").status()).isEqualTo(404);
    }
  }
}
