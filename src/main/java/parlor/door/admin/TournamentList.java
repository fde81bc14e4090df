package parlor.door.admin;

import com.fasterxml.jackson.databind.node.ObjectNode;
import parlor.account.Account;
import parlor.account.Accounts;
import parlor.base.Json;
import parlor.net.http.Reply;
import parlor.tournament.Tournament;
import parlor.tournament.TournamentHead;
import parlor.tournament.service.TournamentService;

/** The operator's view of the tournaments that are not over, private ones too. */
record TournamentList(TournamentService tournaments, Accounts accounts) {
  Reply reply() {
    return Reply.json(
        200,
        tournaments.unfinished().stream().map(listing -> describe(listing, accounts)).toList());
  }

  static ObjectNode describe(Tournament.Listing listing, Accounts accounts) {
    TournamentHead head = listing.head();
    return Json.object()
        .put("id", head.id())
        .put("name", head.setup().name())
        .put("game", head.setup().game())
        .put("state", head.state().word())
        .put("entrants", listing.entrants())
        .put("seats", head.setup().seats())
        .put("invite_only", head.setup().inviteOnly())
        .put("group", head.setup().group())
        .put("organiser", accounts.byId(head.organiser()).map(Account::name).orElse(null))
        .put("address", head.madeBy().isEmpty() ? null : head.madeBy());
  }
}
