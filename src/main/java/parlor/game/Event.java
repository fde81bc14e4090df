package parlor.game;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.jspecify.annotations.Nullable;
import parlor.base.Json;

/**
 * One thing that happened in a match. Events are stored for good, so a kind never changes its
 * meaning.
 *
 * @param seat who did it, or whom it concerns
 * @param open the fields that everyone may see
 * @param line English, from the open fields alone; {@code {0}} stands for the name of seat 0
 * @param memo what only {@link Game#apply} reads, and no viewer is ever sent
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Event(
    String kind,
    @Nullable Integer seat,
    ObjectNode open,
    @Nullable Secret secret,
    String line,
    @Nullable JsonNode memo) {
  /** The kind of a played action, whose field {@code action} holds it. */
  public static final String ACTION = "action";

  /** The kind that takes a seat out of a match that goes on, with the field {@code reason}. */
  public static final String PLAYER_LEFT = "player_left";

  /**
   * The field of a program's last event that repeats the {@code winner}, {@code ranks} and {@code
   * scores} of its status. The chain covers it, so a record can be checked without the program.
   */
  public static final String PLACINGS = "status_placings";

  /**
   * Fields that only some seats may see.
   *
   * @param cover the update that the other players get in its place on the line protocol, if any
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Secret(ObjectNode fields, List<Integer> seats, @Nullable String cover) {}

  public static Event open(String kind, @Nullable Integer seat, ObjectNode fields, String line) {
    return new Event(kind, seat, fields, null, line, null);
  }

  public static Event secret(String kind, int seat, Secret secret, String line) {
    return new Event(kind, seat, Json.object(), secret, line, null);
  }

  /** An action that everyone sees, with the fields that the rules add to it. */
  public static Event action(int seat, ObjectNode action, ObjectNode added, String line) {
    ObjectNode fields = Json.object();
    fields.set(ACTION, action);
    fields.setAll(added);
    return open(ACTION, seat, fields, line);
  }

  /** {@link Reason#NORMAL} is a player whom the rules knocked out. */
  public static Event left(int seat, Reason reason) {
    String what =
        switch (reason) {
          case FORFEIT -> "forfeits";
          case TIMEOUT -> "runs out of time";
          case DISCONNECT -> "did not come back";
          case NORMAL, ABORTED -> "is out";
        };
    return open(
        PLAYER_LEFT, seat, Json.object().put("reason", reason.word()), "{" + seat + "} " + what);
  }

  /** A field, open or secret, for the rules' own use; a missing node if there is none. */
  public JsonNode field(String name) {
    return secret != null && secret.fields().has(name)
        ? secret.fields().path(name)
        : open.path(name);
  }

  public boolean isHiddenFrom(Viewer viewer) {
    return secret != null
        && secret.seats().stream().noneMatch(viewer::knows)
        && !viewer.omniscient();
  }

  /** A new object with the fields that this viewer may see. */
  public ObjectNode fieldsFor(Viewer viewer) {
    ObjectNode fields = Json.object();
    fields.setAll(open);
    if (secret != null && !isHiddenFrom(viewer)) {
      fields.setAll(secret.fields());
    }
    return fields;
  }
}
