package parlor.tournament;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import parlor.base.HiddenNames;
import parlor.match.Player;

/** A tournament as it is shown: with its ranking, and the tables that play for it. Immutable. */
public final class TournamentView {
  /** A match that has been opened, and not yet counted. */
  public record Playing(long match, long table, List<Player> seats) {}

  private static final long PAIRING_BYTES = 104;
  private static final long SIDE_BYTES = 100;

  private final Tournament tournament;
  private final Map<Fixture, Playing> playing;
  private final HiddenNames hiddenNames;
  private volatile @Nullable List<Standings.Row> standings;

  public TournamentView(
      Tournament tournament, Map<Fixture, Playing> playing, HiddenNames hiddenNames) {
    this.tournament = tournament;
    this.playing = Map.copyOf(playing);
    this.hiddenNames = hiddenNames;
  }

  public Tournament tournament() {
    return tournament;
  }

  /** The same tournament, played at these tables. */
  public TournamentView withPlaying(Map<Fixture, Playing> now) {
    return new TournamentView(tournament, now, hiddenNames);
  }

  /** Its server's, as they are now. */
  public HiddenNames hiddenNames() {
    return hiddenNames;
  }

  /** An entrant's name, as it is shown. */
  public String nameOf(int entrant) {
    return tournament.entrants().get(entrant).shownName(hiddenNames);
  }

  /** About how much memory its pairings take. */
  public long bytes() {
    int pairings = tournament.rounds().stream().mapToInt(List::size).sum();
    TournamentSetup setup = tournament.setup();
    return pairings * (PAIRING_BYTES + SIDE_BYTES * setup.seats() * setup.gamesPerPairing());
  }

  public Optional<Playing> playing(Fixture fixture) {
    return Optional.ofNullable(playing.get(fixture));
  }

  /** The matches that are open at a table. */
  public int playingCount() {
    return playing.size();
  }

  /** Who has won, or would if it were finished now. */
  public OptionalInt winner() {
    return tournament.rounds().isEmpty() ? OptionalInt.empty() : Winner.of(tournament, standings());
  }

  /** Counted when they are first asked for, which takes milliseconds in a large tournament. */
  public List<Standings.Row> standings() {
    List<Standings.Row> rows = standings;
    if (rows == null) {
      rows = Standings.of(tournament);
      standings = rows;
    }
    return rows;
  }
}
