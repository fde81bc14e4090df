package parlor.door.api.tournament;

import com.fasterxml.jackson.databind.node.ObjectNode;
import parlor.net.http.Request;
import parlor.tournament.TournamentHead;
import parlor.tournament.service.TournamentAccess;

/** A tournament's code and links, which only its organisers and its projector are shown. */
final class Invitations {
  private Invitations() {}

  static ObjectNode addTo(ObjectNode json, TournamentHead head, Request request) {
    return json.put("code", head.code()).put("join_url", joinUrl(head, request));
  }

  static String joinUrl(TournamentHead head, Request request) {
    return page(head, request) + (head.setup().inviteOnly() ? "?code=" + head.code() : "");
  }

  /** The token is in the fragment, which no server or proxy logs. */
  static String projectorUrl(TournamentHead head, Request request) {
    return page(head, request) + "/projector#token=" + TournamentAccess.projectorToken(head);
  }

  private static String page(TournamentHead head, Request request) {
    return request.baseUrl() + "/tournaments/" + head.id();
  }
}
