package parlor.door.bot;

import parlor.base.Code;
import parlor.base.Refusal;
import parlor.game.Catalog;
import parlor.game.Game;
import parlor.game.GameInfo;
import parlor.games.dicechess.DiceChess;
import parlor.net.http.Request;
import parlor.net.json.Fields;

/** Reads the game that a request asks for. */
record RequestedGame(Catalog catalog) {
  /** The id of the game in {@code ?game=}. */
  String askedAbout(Request request) {
    return catalog.require(request.query("game").orElse(DiceChess.ID)).info().id();
  }

  /** The game of a challenge or a seek. */
  Game<?> gameForTwo(Fields body) {
    Game<?> game = catalog.require(body.optionalText("game").orElse(DiceChess.ID));
    GameInfo info = game.info();
    if (info.minSeats() > 2) {
      throw new Refusal(
          Code.BAD_REQUEST,
          info.title()
              + " needs at least "
              + info.minSeats()
              + " players, and a challenge or a seek seats two. Join its ladder, a tournament or"
              + " an invite, or use your token on the line protocol.");
    }
    return game;
  }
}
