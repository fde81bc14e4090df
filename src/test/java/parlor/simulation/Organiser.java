package parlor.simulation;

import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import parlor.tournament.Entrant;
import parlor.tournament.Format;
import parlor.tournament.Tournament;
import parlor.tournament.Tournament.State;
import parlor.tournament.TournamentSetup;
import parlor.tournament.service.TournamentService;

/** Makes tournaments, up to two at a time, and gives them one order after another. */
final class Organiser implements Client {
  private static final String SELF = "user:Organiser";

  private final World world;
  private final StoredResults stored;
  private boolean waiting;
  private long lastMade;

  Organiser(World world) {
    this.world = world;
    stored = world.disk.results;
  }

  private TournamentService service() {
    return world.node.competitions.tournaments();
  }

  @Override
  public void serverCrashed() {
    waiting = false;
    stored.unfinished().forEach(tournament -> world.tournaments.notEnding(tournament.id()));
  }

  @Override
  public void step() {
    if (waiting) {
      return;
    }
    List<Tournament> unfinished = stored.unfinished();
    if (world.calm) {
      unfinished.stream()
          .filter(tournament -> tournament.state() == State.PAUSED)
          .findFirst()
          .ifPresent(this::start);
    } else if (unfinished.isEmpty() || (unfinished.size() == 1 && world.chance(25))) {
      create();
    } else {
      order(world.pick(unfinished));
    }
  }

  private void create() {
    // A start reads those of one date in the order of their random ids.
    if (world.node.time.date() == lastMade) {
      return;
    }
    lastMade = world.node.time.date();
    int fewest = world.game.info().minSeats();
    TournamentSetup setup =
        new TournamentSetup(
            "Cup",
            world.game.info().id(),
            world.pick(List.of(Format.values())),
            null,
            world.chance(3) ? 2 : 1,
            world.chance(2) ? 3 : 20,
            world.chance(4),
            world.rates() && !world.chance(4),
            null,
            world.chance(3) ? 2 : 0,
            world.rates() ? fewest : fewest + world.random.nextInt(2),
            fewest);
    // Two house bots play Dice Chess to its end, which takes long.
    int house = world.random.nextInt(setup.game().equals("dicechess") ? 2 : 3);
    waiting = true;
    world.whenAnswered(
        service().create(SELF, "sim", setup, Collections.nCopies(house, "house/random")),
        made -> {
          waiting = false;
          Audit.check(
              made == null || stored.tournament(made.id()) != null,
              "an acknowledged order is durable");
        });
  }

  private void order(Tournament tournament) {
    State state = tournament.state();
    List<Entrant> outside =
        tournament.everyone().stream()
            .filter(entrant -> !Order.isIn(tournament, entrant.name()))
            .toList();
    if (state != State.RUNNING && world.chance(state == State.OPEN ? 14 : 8)) {
      start(tournament);
    } else if (state != State.OPEN && world.chance(50)) {
      // One that stops after its round may finish in the same commit.
      give("pause", tournament, after -> after.state() != State.RUNNING, service()::pause);
    } else if (state != State.OPEN && world.chance(80)) {
      boolean stops = !tournament.head().stopsAfterRound();
      give(
          "stop after the round",
          tournament,
          after -> after.head().stopsAfterRound() == stops || after.state() == State.FINISHED,
          (id, caller) -> service().stopAfterRound(id, caller, stops));
    } else if (!outside.isEmpty() && world.chance(6)) {
      String name = world.pick(outside).name();
      give(
          state == State.OPEN ? "admit" : "admit late",
          tournament,
          after -> Order.isIn(after, name),
          (id, caller) -> service().entries().admit(id, caller, name, "sim"));
    } else if (!tournament.entrants().isEmpty() && world.chance(60)) {
      String name = world.pick(tournament.entrants()).name();
      give(
          "remove",
          tournament,
          after -> !Order.isIn(after, name),
          (id, caller) -> service().remove(id, caller, name));
    } else if (state != State.OPEN && world.chance(120)) {
      world.tournaments.ending(tournament.id());
      give("finish", tournament, after -> after.state() == State.FINISHED, service()::finish);
    } else if (world.chance(250)) {
      world.tournaments.ending(tournament.id());
      give("cancel", tournament, after -> after.state() == State.CANCELLED, service()::cancel);
    }
  }

  private void start(Tournament tournament) {
    give(
        tournament.state() == State.OPEN ? "start" : "resume",
        tournament,
        after -> after.state() == State.RUNNING || after.state() == State.FINISHED,
        service()::start);
  }

  private void give(
      String verb,
      Tournament tournament,
      Predicate<Tournament> obeyed,
      BiFunction<String, String, CompletableFuture<Boolean>> call) {
    Order order = new Order(world, verb, tournament, obeyed);
    waiting = true;
    world.whenAnswered(
        call.apply(tournament.id(), SELF),
        done -> {
          waiting = false;
          order.answered(done != null);
          if (done == null) {
            world.tournaments.notEnding(tournament.id());
            // Nothing but these orders starts or cancels a tournament.
            Audit.check(
                !(verb.equals("start") || verb.equals("cancel")) || !order.wasStored(),
                "a refused order did nothing");
          }
        });
  }
}
