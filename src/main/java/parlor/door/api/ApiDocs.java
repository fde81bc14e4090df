package parlor.door.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.util.concurrent.CompletableFuture;
import parlor.base.Json;
import parlor.base.Resources;
import parlor.base.concurrent.BoundedPool;
import parlor.net.http.EntityTag;
import parlor.net.http.Reply;
import parlor.net.http.Request;
import parlor.net.http.Routes;

/** The API's description, and Swagger UI to read it in. */
final class ApiDocs {
  private static final String SWAGGER = "/META-INF/resources/webjars/swagger-ui/5.35.1/";
  private static final String SCRIPT = "text/javascript; charset=utf-8";
  private static final String POLICY =
      "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline';"
          + " frame-ancestors 'none'";

  private final BoundedPool slowWork;

  /** Large and seldom wanted, so kept only while a reply has them. A class then shares one copy. */
  private final LoadingCache<String, byte[]> files =
      Caffeine.newBuilder().weakValues().executor(Runnable::run).build(Resources::read);

  ApiDocs(BoundedPool slowWork) {
    this.slowWork = slowWork;
  }

  void addTo(Routes.Group routes) {
    routes
        .get("/openapi.json", this::description)
        .get("/docs", request -> send(request, "text/html; charset=utf-8", "api-docs/index.html"))
        .get("/docs/{file}", request -> file(request, routes));
  }

  private CompletableFuture<? extends Reply> file(Request request, Routes.Group routes) {
    String name = request.path("file");
    return switch (name) {
      case "start.js" -> send(request, SCRIPT, "api-docs/" + name);
      case "swagger-ui-bundle.js" -> send(request, SCRIPT, SWAGGER + name);
      case "swagger-ui.css" -> send(request, "text/css; charset=utf-8", SWAGGER + name);
      default -> routes.routes().notFound(request, routes.errors());
    };
  }

  /** Swagger UI and generated clients send their requests to the path in {@code servers}. */
  private CompletableFuture<Reply> description(Request request) {
    String prefix = request.baseUrl().replaceFirst("^https?://[^/]*", "");
    return slowWork.supply(
        () -> {
          byte[] content = files.get("openapi.json");
          if (!prefix.isEmpty()) {
            ObjectNode description = Json.object(new String(content, UTF_8));
            description.putArray("servers").addObject().put("url", prefix);
            content = Json.bytes(description);
          }
          return reply(request, "application/json", content);
        });
  }

  private CompletableFuture<Reply> send(Request request, String type, String resource) {
    return slowWork.supply(() -> reply(request, type, files.get(resource)));
  }

  private static Reply reply(Request request, String type, byte[] content) {
    EntityTag tag = EntityTag.of(content);
    return tag.mark(tag.isMatchedBy(request) ? Reply.empty(304) : Reply.of(200, type, content))
        .with("Content-Security-Policy", POLICY);
  }
}
