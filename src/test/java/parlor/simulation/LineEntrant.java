package parlor.simulation;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import parlor.match.Match;
import parlor.tournament.Entrant;
import parlor.tournament.Fixture;
import parlor.tournament.Pairing;
import parlor.tournament.Tournament;

/** The tournaments of one session of a {@link LinePlayer}: what it enters, and what it is told. */
final class LineEntrant {
  /** How much of a match a player has been told. */
  enum Told {
    NOTHING,
    ITS_START,
    ITS_RESULT
  }

  /** Stands for the end where a round's number would. */
  private static final int END = Integer.MAX_VALUE;

  private final World world;
  private final StoredResults stored;
  private final String name;
  private final LongFunction<Told> told;

  /** By tournament: the latest round that it has heard of, or that came before its login. */
  private final Map<String, Integer> heard = new HashMap<>();

  /** The same as they stood at the last crash. */
  private final Map<String, Integer> atCrash = new HashMap<>();

  /** The tournaments that it knows it has entered, with the version that each had then. */
  private final Map<String, Integer> joined = new HashMap<>();

  private final long lastMatchBeforeLogin;

  LineEntrant(World world, String name, LongFunction<Told> told) {
    this.world = world;
    this.name = name;
    this.told = told;
    stored = world.disk.results;
    stored.tournaments().forEach(tournament -> heard.put(tournament.id(), stage(tournament)));
    lastMatchBeforeLogin = world.disk.matches.keySet().stream().reduce(0L, Math::max);
  }

  private static int stage(Tournament tournament) {
    return tournament.state().isOver() ? END : tournament.rounds().size();
  }

  void serverCrashed() {
    stored.tournaments().forEach(tournament -> atCrash.put(tournament.id(), stage(tournament)));
  }

  /** Whether it has sent a request. */
  boolean joinOrLeave(BiConsumer<String, Consumer<String>> request) {
    List<Tournament> unfinished = stored.unfinished();
    if (unfinished.isEmpty()) {
      return false;
    }
    Tournament tournament = world.pick(unfinished);
    boolean isIn = Order.isIn(tournament, name);
    if (isIn ? !world.chance(60) : tournament.state() != Tournament.State.OPEN) {
      return false;
    }
    Order order =
        isIn ? Order.toLeave(world, tournament, name) : Order.toJoin(world, tournament, name);
    joined.remove(tournament.id());
    String id = " {\"id\": \"" + tournament.id() + "\"";
    request.accept(
        isIn
            ? "tournament.leave" + id + "}"
            : "tournament.join" + id + ", \"code\": \"" + tournament.head().code() + "\"}",
        error -> {
          order.answered(error == null);
          if (error == null && !isIn) {
            joined.put(tournament.id(), stored.tournaments.get(tournament.id()).size() - 1);
          }
        });
    return true;
  }

  void received(String event, JsonNode data) {
    Tournament tournament = stored.tournament(data.path("id").asText());
    boolean isEnd = event.equals("tournament.finished");
    int stage = isEnd ? END : data.path("round").asInt();
    if (isEnd) {
      Audit.same(data.path("state").asText(), tournament.state().word(), "a told end is durable");
      Points.check(world.disk, tournament, data.path("standings"));
    } else {
      checkOpponents(
          tournament.id(),
          stage,
          data.path("opponents").valueStream().map(JsonNode::asText).toList());
    }
    if (stage > heard.getOrDefault(tournament.id(), 0)) {
      heard.put(tournament.id(), stage);
      if (isEnd || !wasOutIn(tournament, stage)) {
        checkPlace(tournament, stage);
      }
      world.audit.count(
          (isEnd ? "ends heard" : "rounds heard")
              + (stage == atCrash.getOrDefault(tournament.id(), 0) ? " across a crash" : ""));
    }
  }

  /** An early finish may have struck the round out since. */
  private void checkOpponents(String id, int round, List<String> opponents) {
    // Whoever is taken back is told later, when others may have gone or come back.
    Audit.check(
        stored.tournaments.get(id).stream()
            .filter(version -> version.rounds().size() == round && pairing(version).isPresent())
            .map(this::opponents)
            .anyMatch(opponents::equals),
        "an entrant is told their opponents in a durable round");
  }

  private List<String> opponents(Tournament tournament) {
    Pairing pairing = pairing(tournament).orElseThrow();
    return pairing.opponentsOf(number(tournament)).stream()
        .filter(other -> !pairing.missing().contains(other))
        .map(other -> tournament.entrants().get(other).name())
        .toList();
  }

  /** Whoever is taken back is told the round then, which may be after a match of it. */
  private boolean wasOutIn(Tournament tournament, int round) {
    return stored.tournaments.get(tournament.id()).stream()
        .filter(version -> version.rounds().size() == round && number(version) >= 0)
        .anyMatch(version -> !version.entrants().get(number(version)).isIn());
  }

  private void checkPlace(Tournament tournament, int stage) {
    for (Match match : ownMatches(tournament)) {
      Audit.same(
          told.apply(match.id()),
          Fixture.of(match.plan()).round() < stage ? Told.ITS_RESULT : Told.NOTHING,
          "a round or the end is told in its place among the matches");
    }
  }

  void sessionExpired() {
    Audit.check(
        stored.unfinished().stream().noneMatch(tournament -> hasStayedIn(tournament.id())),
        "an entrant's session does not expire");
  }

  /** One who was taken back may have lost their session while they were out. */
  private boolean hasStayedIn(String id) {
    return joined.containsKey(id)
        && stored.tournaments.get(id).stream().skip(joined.get(id)).allMatch(this::isOwedNews);
  }

  /** When nothing is under way. */
  void checkPictures() {
    for (Tournament tournament : stored.tournaments()) {
      if (isOwedNews(tournament) && isPairedOrOver(tournament)) {
        Audit.same(
            heard.getOrDefault(tournament.id(), 0),
            stage(tournament),
            "an entrant hears of the latest round, and of the end");
      }
      for (Match match : ownMatches(tournament)) {
        Audit.same(
            told.apply(match.id()),
            match.isOver() || match.out().containsKey(match.names().indexOf(name))
                ? Told.ITS_RESULT
                : Told.ITS_START,
            "an entrant gets the results that they missed");
      }
    }
  }

  private boolean isOwedNews(Tournament tournament) {
    int self = number(tournament);
    if (self < 0) {
      return false;
    }
    Entrant entrant = tournament.entrants().get(self);
    return tournament.state().isOver()
        ? entrant.status() != Entrant.Participation.LEFT
        : tournament.contenders().anyMatch(contender -> contender == self);
  }

  /** One who is let in late, or sits a round out, is told nothing of it. */
  private boolean isPairedOrOver(Tournament tournament) {
    return tournament.state().isOver()
        || tournament.rounds().isEmpty()
        || pairing(tournament).isPresent();
  }

  private List<Match> ownMatches(Tournament tournament) {
    return world.disk.matches.values().stream()
        .filter(match -> match.id() > lastMatchBeforeLogin && tournament.owns(match.plan()))
        .filter(match -> match.names().contains(name))
        .toList();
  }

  private int number(Tournament tournament) {
    return IntStream.range(0, tournament.entrants().size())
        .filter(at -> tournament.entrants().get(at).name().equals(name))
        .findFirst()
        .orElse(-1);
  }

  private Optional<Pairing> pairing(Tournament tournament) {
    return tournament.round().stream().filter(pairing -> pairing.has(number(tournament))).findAny();
  }
}
