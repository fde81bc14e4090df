package parlor.door.json;

import com.fasterxml.jackson.databind.node.ObjectNode;
import parlor.account.Account;
import parlor.base.HiddenNames;
import parlor.base.Json;
import parlor.rating.Rating;

/** A rating as the table API shows it. */
public final class RatingJson {
  private RatingJson() {}

  public static ObjectNode of(Account account, Rating rating, HiddenNames hiddenNames) {
    return Json.object()
        .put("player", hiddenNames.shown(account.name()))
        .put("bot", account.bot() != null)
        .put("rating", rating.glicko().rating())
        .put("rd", rating.glicko().deviation())
        .put("volatility", rating.glicko().volatility())
        .put("provisional", rating.isProvisional())
        .put("on_ladder", rating.onLadder())
        .put("games", rating.games())
        .put("wins", rating.wins())
        .put("draws", rating.draws())
        .put("losses", rating.losses());
  }
}
