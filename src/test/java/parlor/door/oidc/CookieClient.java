package parlor.door.oidc;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.HttpCookie;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import parlor.testing.Http;

/** As much of a browser as a sign-in needs: it keeps cookies by host, and follows redirects. */
final class CookieClient {
  private final Map<String, Map<String, String>> byHost = new HashMap<>();

  Map<String, String> cookies(String url) {
    return byHost.computeIfAbsent(URI.create(url).getAuthority(), host -> new HashMap<>());
  }

  Http.Answer get(String url) {
    Map<String, String> cookies = cookies(url);
    String sent =
        cookies.entrySet().stream()
            .map(cookie -> cookie.getKey() + "=" + cookie.getValue())
            .collect(Collectors.joining("; "));
    Http.Answer answer = new Http(url).send("GET", "", null, null, "Cookie", sent);
    for (String header : answer.headers().allValues("Set-Cookie")) {
      HttpCookie cookie = HttpCookie.parse(header).get(0);
      cookies.compute(
          cookie.getName(), (name, old) -> cookie.hasExpired() ? null : cookie.getValue());
    }
    return answer;
  }

  /** Where one redirect leads. */
  String next(String url) {
    Http.Answer answer = get(url);
    assertThat(answer.status()).as(answer.text()).isIn(302, 303);
    if (URI.create(url).getPath().contains(OidcDoor.START)) {
      assertThat(answer.header("Cache-Control")).isEqualTo("no-store");
    }
    return URI.create(url).resolve(answer.header("Location")).toString();
  }

  /** Follows redirects, and stops before the callback or the page. */
  String untilCallback(String url) {
    String at = url;
    while (!URI.create(at).getPath().matches(".*/(callback|sign-in)")) {
      at = next(at);
    }
    return at;
  }
}
