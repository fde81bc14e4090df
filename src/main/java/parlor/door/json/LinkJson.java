package parlor.door.json;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import parlor.account.signin.SignInLinks;
import parlor.base.Json;

/** A sign-in link as its maker is shown it. It draws a QR code, so it is for no I/O thread. */
public final class LinkJson {
  private LinkJson() {}

  public static ObjectNode of(String name, SignInLinks.Made link, String baseUrl) {
    String url = link.url(baseUrl);
    return Json.object()
        .put("name", name)
        .put("code", link.code())
        .put("url", url)
        .put("qr", QrCode.dataUri(url))
        .put("expires_at", Instant.ofEpochMilli(link.expiresAt()).toString());
  }
}
