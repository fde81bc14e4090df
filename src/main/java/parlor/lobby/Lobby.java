package parlor.lobby;

import java.text.Normalizer;
import org.jspecify.annotations.Nullable;
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.match.TimeControl;

/**
 * A place where players wait for a match.
 *
 * @param room makes it private, for those who know this name
 * @param clock of its matches, unless that is the game's usual one
 */
public record Lobby(String game, @Nullable String room, @Nullable TimeControl clock) {
  /** An address may take half, which leaves room for a class behind one router. */
  static final int MAX_PUBLIC_PLAYERS = 512;

  private static final int MAX_ROOM_LENGTH = 64;

  public Lobby(String game, @Nullable String room) {
    this(game, room, null);
  }

  /** The room of this name, as someone typed it. */
  public static Lobby room(String game, String typed) {
    String name = Normalizer.normalize(typed.strip(), Normalizer.Form.NFC);
    if (name.isEmpty()
        || name.codePointCount(0, name.length()) > MAX_ROOM_LENGTH
        || name.codePoints().anyMatch(Character::isISOControl)) {
      throw new Refusal(
          Code.BAD_REQUEST,
          "A room's name has 1 to " + MAX_ROOM_LENGTH + " characters, and no control characters.");
    }
    return new Lobby(game, name);
  }
}
