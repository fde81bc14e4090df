package parlor.net.http;

import java.util.Locale;
import parlor.base.Code;
import parlor.base.Json;
import parlor.base.Refusal;

/**
 * How one protocol words its HTTP errors. The router adds {@code Retry-After} and {@code Allow}.
 */
public interface ErrorFormat {
  /** {@code {"code", "message"}}, as the table API and the server's own routes answer. */
  ErrorFormat STANDARD =
      new ErrorFormat() {
        @Override
        public Reply.Whole refused(Refusal refusal) {
          Reply.Whole reply =
              error(status(refusal.code()), word(refusal.code()), refusal.getMessage());
          return refusal.code() == Code.UNAUTHORIZED
              ? reply.with("WWW-Authenticate", "Bearer")
              : reply;
        }

        @Override
        public Reply.Whole noRoute() {
          return error(404, "not_found", "There is no such route. /docs lists them.");
        }

        @Override
        public Reply.Whole wrongMethod(String allowed) {
          return error(405, "method_not_allowed", "This route takes " + allowed + ".")
              .with("Allow", allowed);
        }
      };

  Reply.Whole refused(Refusal refusal);

  Reply.Whole noRoute();

  Reply.Whole wrongMethod(String allowed);

  static Reply.Whole error(int status, String code, String message) {
    return Reply.json(status, Json.object().put("code", code).put("message", message));
  }

  static int status(Code code) {
    return switch (code) {
      case BAD_REQUEST -> 400;
      case UNAUTHORIZED -> 401;
      case FORBIDDEN -> 403;
      case NOT_FOUND -> 404;
      case CONFLICT,
          AT_CAPACITY,
          UNKNOWN_ACTION,
          NOT_YOUR_TURN,
          INVALID_MOVE,
          INVALID_PLACEMENT,
          STALE,
          MATCH_OVER ->
          409;
      case TOO_LARGE -> 413;
      case RATE_LIMITED -> 429;
      case GAME_UNAVAILABLE, UNAVAILABLE -> 503;
    };
  }

  private static String word(Code code) {
    return switch (code) {
      case UNKNOWN_ACTION, INVALID_MOVE, INVALID_PLACEMENT -> "illegal";
      case AT_CAPACITY, MATCH_OVER -> "conflict";
      case GAME_UNAVAILABLE -> "unavailable";
      default -> code.name().toLowerCase(Locale.ROOT);
    };
  }
}
