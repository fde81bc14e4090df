package parlor.tournament;

/**
 * The shape of one round of a knockout. A full table sends on half of its entrants, or the nearest
 * smaller share that divides it, so that some such tables fill one of the next round. A round cuts
 * the field down to a size from which all later tables are full, or as near as its game allows.
 *
 * @param seated how many play, spread evenly over the tables. The others have a bye
 * @param places how many go on from each table
 */
public record KnockoutRound(int tables, int seated, int places) {
  /** For a field of two or more. */
  public static KnockoutRound of(int field, TournamentSetup setup) {
    int seats = setup.seats();
    if (field <= seats) {
      return new KnockoutRound(1, field, 1);
    }
    int factor = 2;
    while (seats % factor != 0) {
      factor++;
    }
    int share = seats / factor;
    int target = seats;
    while (target * factor < field) {
      target *= factor;
    }
    int surplus = field - target;
    int tables = Math.min(Math.min(target / share, surplus), field / setup.fewestSeats());
    int seated =
        Math.min(tables * seats, Math.max(tables * setup.fewestSeats(), tables * share + surplus));
    return new KnockoutRound(
        tables, seated, Math.max(share, (seated - surplus + tables - 1) / tables));
  }

  /** How many rounds leave one of this field. */
  public static int count(int field, TournamentSetup setup) {
    if (field < 2) {
      return 0;
    }
    KnockoutRound round = of(field, setup);
    return 1 + count(field - round.seated + round.tables * round.places, setup);
  }
}
