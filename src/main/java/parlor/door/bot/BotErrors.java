package parlor.door.bot;

import static java.nio.charset.StandardCharsets.UTF_8;

import parlor.base.Code;
import parlor.base.Refusal;
import parlor.net.http.ErrorFormat;
import parlor.net.http.Reply;

/** The bot API's errors: a bare JSON string, or no body for a {@link Refusal#bare} one. */
final class BotErrors implements ErrorFormat {
  @Override
  public Reply.Whole refused(Refusal refusal) {
    int status = ErrorFormat.status(refusal.code());
    if (refusal.code() == Code.UNAUTHORIZED) {
      return Reply.empty(status).with("WWW-Authenticate", "Bearer realm=\"dicechess-bot\"");
    }
    return refusal.getMessage().isEmpty()
        ? Reply.empty(status)
        : Reply.json(status, refusal.getMessage());
  }

  @Override
  public Reply.Whole noRoute() {
    return Reply.of(404, "text/plain; charset=UTF-8", "Not found".getBytes(UTF_8));
  }

  @Override
  public Reply.Whole wrongMethod(String allowed) {
    return noRoute();
  }
}
