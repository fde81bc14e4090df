package parlor.simulation;

import java.util.List;
import java.util.function.Predicate;
import parlor.tournament.Entrant;
import parlor.tournament.Tournament;

/** An order to a tournament, from its sending to its answer. */
final class Order {
  private final World world;
  private final String verb;
  private final List<Tournament> versions;
  private final int sentAt;
  private final Predicate<Tournament> obeyed;

  /** {@code obeyed} says whether a version of the tournament shows the order's effect. */
  Order(World world, String verb, Tournament tournament, Predicate<Tournament> obeyed) {
    this.world = world;
    this.verb = verb;
    this.obeyed = obeyed;
    versions = world.disk.results.tournaments.get(tournament.id());
    sentAt = versions.size() - 1;
  }

  static Order toJoin(World world, Tournament tournament, String name) {
    return new Order(world, "join", tournament, after -> isIn(after, name));
  }

  static Order toAsk(World world, Tournament tournament, String name) {
    return new Order(
        world,
        "ask",
        tournament,
        after -> after.everyone().stream().anyMatch(known -> known.name().equals(name)));
  }

  static Order toLeave(World world, Tournament tournament, String name) {
    return new Order(world, "leave", tournament, after -> !isIn(after, name));
  }

  static boolean isIn(Tournament tournament, String name) {
    return tournament.entrants().stream()
        .filter(Entrant::isIn)
        .anyMatch(entrant -> entrant.name().equals(name));
  }

  /** By now a later order may have undone it. */
  boolean wasStored() {
    return versions.subList(sentAt, versions.size()).stream().anyMatch(obeyed);
  }

  void answered(boolean accepted) {
    world.audit.count(accepted ? "orders to " + verb : "refused orders");
    Audit.check(!accepted || wasStored(), "an acknowledged order is durable");
  }
}
