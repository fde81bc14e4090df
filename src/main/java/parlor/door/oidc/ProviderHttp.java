package parlor.door.oidc;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.util.Resource;
import com.nimbusds.jose.util.ResourceRetriever;
import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import com.nimbusds.oauth2.sdk.http.HTTPResponse;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * Sends Nimbus' requests, and waits. Nimbus' own sender bounds neither an answer's size nor its
 * whole time. No redirect is followed, so the client's secret goes to one address only.
 */
final class ProviderHttp implements ResourceRetriever {
  static final Duration TIMEOUT = Duration.ofSeconds(10);
  private static final int MAX_BYTES = 512 * 1024;

  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final Duration timeout;

  ProviderHttp(Duration timeout) {
    this.timeout = timeout;
  }

  HTTPResponse send(HTTPRequest request) throws IOException {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    CompletableFuture<HttpResponse<Void>> pending =
        client.sendAsync(
            translate(request),
            HttpResponse.BodyHandlers.ofByteArrayConsumer(
                part -> part.ifPresent(bytes -> append(body, bytes))));
    try {
      HttpResponse<Void> head = pending.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
      HTTPResponse response = new HTTPResponse(head.statusCode());
      head.headers()
          .map()
          .forEach((name, values) -> response.setHeader(name, values.toArray(String[]::new)));
      response.setBody(body.toString(UTF_8));
      return response;
    } catch (ExecutionException e) {
      throw new IOException(
          request.getURI()
              + " cannot be read: "
              + ExceptionUtils.getMessage(e.getCause())
              + " ("
              + ExceptionUtils.getRootCause(e).getClass().getSimpleName()
              + ")",
          e);
    } catch (TimeoutException e) {
      throw new IOException(
          request.getURI() + " did not answer in " + timeout.toMillis() + " ms", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("the server is stopping", e);
    } finally {
      pending.cancel(true);
    }
  }

  /** The answer to a GET, which must be a 200. */
  HTTPResponse fetch(HTTPRequest request) throws IOException {
    HTTPResponse response = send(request);
    if (response.getStatusCode() != HTTPResponse.SC_OK) {
      throw new IOException(request.getURI() + " answered with status " + response.getStatusCode());
    }
    return response;
  }

  @Override
  public Resource retrieveResource(URL url) throws IOException {
    HTTPResponse response = fetch(new HTTPRequest(HTTPRequest.Method.GET, url));
    return new Resource(response.getBody(), response.getHeaderValue("Content-Type"));
  }

  private static HttpRequest translate(HTTPRequest request) {
    HttpRequest.Builder builder =
        HttpRequest.newBuilder(request.getURI())
            .header("Accept", "application/json")
            .method(
                request.getMethod().name(),
                request.getBody() == null
                    ? HttpRequest.BodyPublishers.noBody()
                    : HttpRequest.BodyPublishers.ofString(request.getBody()));
    request
        .getHeaderMap()
        .forEach((name, values) -> builder.setHeader(name, String.join(", ", values)));
    return builder.build();
  }

  private static void append(ByteArrayOutputStream body, byte[] bytes) {
    if (body.size() + bytes.length > MAX_BYTES) {
      throw new IllegalStateException("the answer is over " + MAX_BYTES + " bytes");
    }
    body.writeBytes(bytes);
  }
}
