package parlor.door.spectate;

import java.util.function.BooleanSupplier;
import parlor.account.Accounts;
import parlor.arena.Arena;
import parlor.base.BoundedPool;
import parlor.door.net.AdminToken;
import parlor.door.net.Door;
import parlor.door.net.Errors;
import parlor.door.net.RateLimit;
import parlor.door.net.Routes;
import parlor.game.Catalog;
import parlor.play.PlayService;
import parlor.table.Archive;

/** The table API, with its accounts, tournaments and ratings. It keeps nothing between requests. */
public final class ApiDoor implements Door {
  /**
   * What the door is handed.
   *
   * @param healthy whether the store can commit
   * @param version of this release
   */
  public record Parts(
      Catalog catalog,
      PlayService play,
      Archive archive,
      Accounts accounts,
      Arena arena,
      AdminToken admin,
      RateLimit creations,
      BoundedPool slowWork,
      BooleanSupplier healthy,
      String version) {}

  public ApiDoor(Parts parts, Routes routes) {
    Routes.Group group = routes.with(Errors.STANDARD);
    Accounts accounts = parts.accounts();
    BoundedPool slowWork = parts.slowWork();
    Access access = new Access(parts.play(), accounts);
    new GameRoutes(parts.catalog(), parts.play(), accounts, parts.creations()).addTo(group);
    new ListRoutes(access, parts.archive()).addTo(group);
    new MatchRoutes(access, slowWork).addTo(group);
    new PlayRoutes(access, slowWork).addTo(group);
    new AccountRoutes(accounts, parts.creations()).addTo(group);
    new TournamentRoutes(
            parts.arena().tournaments(), accounts, parts.admin(), parts.creations(), slowWork)
        .addTo(group);
    new RatingRoutes(parts.arena().ratings(), accounts, parts.catalog(), slowWork).addTo(group);
    new StatusRoutes(parts.healthy(), parts.version()).addTo(group);
    new ApiDocs(slowWork).addTo(group);
  }
}
