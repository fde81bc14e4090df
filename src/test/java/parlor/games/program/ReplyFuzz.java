package parlor.games.program;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import parlor.base.Json;
import parlor.base.Spelling;
import parlor.game.Ask;
import parlor.game.Event;
import parlor.game.Input;
import parlor.game.Position;
import parlor.game.Reason;
import parlor.game.Verdict;
import parlor.game.Viewer;
import parlor.game.check.ContractViolation;
import parlor.games.ReplyPart;

/**
 * A program's reply is a named violation, or else all that a table will read of it can be read,
 * also once it has been stored.
 */
public final class ReplyFuzz {
  private static final int SEATS = 3;
  private static final ProgramGame GAME =
      ProgramGame.described(
          "pile",
          new ReplyPart(
              "", Json.object("{\"title\": \"Pile\", \"actions\": [{\"type\": \"take\"}]}")));
  private static final List<Input> INPUTS =
      List.of(
          new Input.Draw(),
          new Input.Act(0, Json.object().put("type", "take")),
          new Input.Left(List.of(2), Reason.FORFEIT));

  private ReplyFuzz() {}

  public static void fuzzerTestOneInput(byte[] reply) throws IOException {
    unlessViolated(
        () -> ProgramGame.described("pile", ReplyPart.parse(reply)).presentation().rules().html());
    Checkpoint start = GAME.initial(SEATS, Set.of());
    for (Input input : INPUTS) {
      if (unlessViolated(() -> new Protocol(GAME).verdict(start, input, ReplyPart.parse(reply)))
          instanceof Verdict.Accepted accepted) {
        Position<?> position = new Position<>(GAME, start);
        for (Event event : Json.MAPPER.readValue(Json.bytes(accepted.events()), Event[].class)) {
          position = position.apply(event);
        }
        readAll(position);
      }
    }
  }

  private static void readAll(Position<?> position) {
    for (Ask ask : position.status().asks()) {
      assertThat(position.choices(ask.seat())).isNotEmpty();
      assertThat(GAME.notation().prompt(position, ask.seat())).isNotEmpty();
    }
    for (Viewer viewer :
        List.of(Viewer.PUBLIC, Viewer.OMNISCIENT, Viewer.at(0), Viewer.at(SEATS - 1))) {
      assertThat(
              String.join(
                      "",
                      GAME.picture(position.view(viewer).set("players", Json.tree(new int[SEATS]))))
                  .codePoints()
                  .allMatch(Spelling::isPrintable))
          .isTrue();
    }
  }

  private static Object unlessViolated(Supplier<?> reading) {
    try {
      return reading.get();
    } catch (ContractViolation named) {
      return named;
    }
  }
}
