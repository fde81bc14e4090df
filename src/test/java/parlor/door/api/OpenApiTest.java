package parlor.door.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.account.Members;
import parlor.base.Json;
import parlor.door.page.BoardFolders;
import parlor.door.page.PageDoor;
import parlor.door.stream.frame.Frame;
import parlor.net.http.Routes;
import parlor.testing.OpenApi;
import parlor.testing.TestServer;

class OpenApiTest {
  @TempDir static Path data;
  static TestServer server;

  @BeforeAll
  static void start() {
    server = new TestServer(data);
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  private static Set<String> described() {
    Set<String> routes = new TreeSet<>();
    for (Map.Entry<String, JsonNode> path : OpenApi.DOCUMENT.path("paths").properties()) {
      path.getValue()
          .propertyStream()
          .filter(operation -> operation.getValue().has("responses"))
          .forEach(
              method -> routes.add(method.getKey().toUpperCase(Locale.ROOT) + " " + path.getKey()));
    }
    return routes;
  }

  @Test
  void describesEveryRouteButThePagesOwnFiles() {
    Routes page = new Routes();
    new PageDoor(
            server.services().network(),
            Members.Settings.OPEN,
            false,
            new BoardFolders(Map.of()),
            server.services().slowWork())
        .addTo(page);
    assertThat(server.services().network().routes().list())
        .as("routes, each of which openapi.json must describe")
        .filteredOn(route -> route.contains("/api/") || !page.list().contains(route))
        .isSubsetOf(described());
  }

  @Test
  void describesNoRouteThatTheServerLacks() {
    assertThat(server.services().network().routes().list()).containsAll(described());
  }

  @Test
  void isServedAsItStandsInTheProject() throws IOException {
    assertThat(server.http().get("/openapi.json").text())
        .isEqualTo(Files.readString(Path.of("openapi.json")));
    assertThat(OpenApi.DOCUMENT.path("openapi").asText()).startsWith("3.1.");
    assertThat(OpenApi.DOCUMENT.at("/info/version"))
        .isEqualTo(server.http().get("/version").json());
    server.http().get("/health").expect(200);
  }

  @Test
  void everyReferenceLeadsSomewhere() {
    assertThat(OpenApi.DOCUMENT.findValuesAsText("$ref"))
        .isNotEmpty()
        .allMatch(reference -> !OpenApi.DOCUMENT.at(reference.substring(1)).isMissingNode());
    assertThat(OpenApi.DOCUMENT.findValuesAsText("operationId")).doesNotHaveDuplicates();
  }

  /** Generators such as openapi-typescript make a property that has a default a required one. */
  @Test
  void noPropertyHasADefault() {
    assertThat(OpenApi.DOCUMENT.findValues("properties").stream().flatMap(JsonNode::propertyStream))
        .hasSizeGreaterThan(100)
        .filteredOn(property -> property.getValue().findValue("default") != null)
        .isEmpty();
  }

  @Test
  void everyExampleFitsItsSchema() {
    assertThat(checkExamples("", OpenApi.DOCUMENT)).isGreaterThan(30);
  }

  private static int checkExamples(String pointer, JsonNode node) {
    int checked = 0;
    if (node.path("examples").isArray()) {
      node.path("examples").forEach(example -> OpenApi.checkAt(pointer, example));
      checked += node.path("examples").size();
    }
    if (node.has("example") && node.has("schema")) {
      OpenApi.checkAt(pointer + "/schema", node.path("example"));
    }
    for (Map.Entry<String, JsonNode> field : node.properties()) {
      checked += checkExamples(pointer + "/" + OpenApi.escape(field.getKey()), field.getValue());
    }
    return checked;
  }

  @Test
  void everyFrameIsExactlyOneVariantAndHasAnExample() {
    JsonNode variants =
        OpenApi.DOCUMENT.at("/components/schemas/StreamFrame/discriminator/mapping");
    assertThat(variants)
        .hasSize(Frame.Type.values().length + List.of("hello", "widget", "overflow").size());
    for (JsonNode variant : variants) {
      OpenApi.check(
          "StreamFrame", OpenApi.DOCUMENT.at(variant.asText().substring(1) + "/examples/0"));
    }
  }

  @Test
  void theCheckFailsForAWrongAMissingOrAnUnknownField() {
    for (String wrong :
        List.of(
            "{\"code\": 4, \"message\": \"\"}",
            "{\"code\": \"stale\"}",
            "{\"code\": \"stale\", \"message\": \"\", \"more\": 1}")) {
      assertThatThrownBy(() -> OpenApi.check("Error", Json.object(wrong)))
          .isInstanceOf(AssertionError.class);
    }
  }
}
