package parlor.rating;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import parlor.account.Account;

/** Splits a ladder's free bots into tables of neighbours. */
final class LadderTables {
  /** How many tables' worth of neighbours a bot looks through for its own. */
  private static final int REACH = 4;

  private LadderTables() {}

  /**
   * Each table by seat.
   *
   * @param byRating the bots, in order
   * @param mayMeet whether some bots may share a table
   */
  static List<List<Account>> of(
      List<Account> byRating, int seats, Predicate<List<Account>> mayMeet, RandomGenerator random) {
    List<Account> line = new ArrayList<>(byRating);
    while (line.size() % seats != 0) {
      // One at the edge of a table sits out, which leaves all the others beside their neighbours.
      line.remove(seats * random.nextInt(line.size() / seats + 1));
    }
    List<List<Account>> tables = new ArrayList<>();
    while (line.size() >= seats) {
      List<Account> table = new ArrayList<>(List.of(line.remove(0)));
      // One owner's bots could side against a third. With two seats there is no third.
      fill(table, line, seats, mayMeet.and(bots -> seats == 2 || haveOwnersApart(bots)));
      fill(table, line, seats, mayMeet);
      if (table.size() == seats) {
        line.subList(0, reach(line, seats)).removeAll(table);
        tables.add(shuffled(table, random));
      }
    }
    return tables;
  }

  private static int reach(List<Account> line, int seats) {
    return Math.min(line.size(), REACH * seats);
  }

  private static void fill(
      List<Account> table, List<Account> line, int seats, Predicate<List<Account>> fits) {
    for (Account next : line.subList(0, reach(line, seats))) {
      if (table.size() < seats
          && !table.contains(next)
          && fits.test(Stream.concat(table.stream(), Stream.of(next)).toList())) {
        table.add(next);
      }
    }
  }

  private static boolean haveOwnersApart(List<Account> bots) {
    return bots.stream().map(bot -> bot.owner() == null ? bot.id() : bot.owner()).distinct().count()
        == bots.size();
  }

  private static List<Account> shuffled(List<Account> table, RandomGenerator random) {
    List<Account> seated = new ArrayList<>();
    table.forEach(bot -> seated.add(random.nextInt(seated.size() + 1), bot));
    return seated;
  }
}
