package parlor.door.bot.message;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import parlor.base.HiddenNames;
import parlor.base.Json;
import parlor.lobby.Challenges;
import parlor.match.Entry;
import parlor.match.Match;
import parlor.match.Player;

/** The JSON values that several messages share. */
public final class BotJson {
  private static final byte[] LINE_END = "}}\n".getBytes(US_ASCII);

  private BotJson() {}

  /** An object with one key, as messages and the cases of a union are written. */
  public static ObjectNode tagged(String tag, JsonNode value) {
    return Json.object().set(tag, value);
  }

  /** One line of a stream. */
  public static byte[] line(String name, ObjectNode fields) {
    byte[] json = Json.bytes(tagged(name, fields));
    byte[] line = Arrays.copyOf(json, json.length + 1);
    line[json.length] = '\n';
    return line;
  }

  /** A line whose last field is JSON already, and too long to be encoded once more. */
  static byte[] line(String name, ObjectNode fields, String lastField, byte[] json) {
    byte[] start = Json.bytes(tagged(name, fields.putNull(lastField)));
    int kept = start.length - "null}}".length();
    return ByteBuffer.allocate(kept + json.length + LINE_END.length)
        .put(start, 0, kept)
        .put(json)
        .put(LINE_END)
        .array();
  }

  /** The team and the name of a bot that plays as {@code team/name}. */
  public static ObjectNode identity(String playerName, HiddenNames hiddenNames) {
    String[] parts = hiddenNames.shown(playerName).split("/", 2);
    return Json.object().put("team", parts[0]).put("name", parts[1]);
  }

  private static ObjectNode principal(Player bot, HiddenNames hiddenNames) {
    return tagged("Bot", identity(bot.name(), hiddenNames));
  }

  /** Of people, only those with an account are named. */
  public static ObjectNode face(Player player, HiddenNames hiddenNames) {
    return player.isHuman()
        ? humanFace(player.kind() == Player.Kind.ACCOUNT ? hiddenNames.shown(player.name()) : null)
        : botFace(player.name(), hiddenNames);
  }

  public static ObjectNode humanFace(@Nullable String name) {
    return Json.object().put("kind", "Human").put("name", name);
  }

  public static ObjectNode botFace(String playerName, HiddenNames hiddenNames) {
    return Json.object()
        .put("kind", "Bot")
        .put("name", hiddenNames.shown(playerName).replace('/', ' '));
  }

  /** ISO-8601, in UTC. */
  public static String date(long millis) {
    return Instant.ofEpochMilli(millis).toString();
  }

  /** How long this seat's last answer took, if it has given one. */
  public static @Nullable Long latency(Match match, int seat) {
    return match.lastAnswer(seat).map(Entry.Timing::tookMillis).orElse(null);
  }

  public static ObjectNode challenge(Challenges.Challenge challenge, HiddenNames hiddenNames) {
    Challenges.Offer offer = challenge.offer();
    ObjectNode json = Json.object().put("id", challenge.id());
    json.set("challenger", principal(offer.challenger(), hiddenNames));
    json.set("target", principal(offer.target(), hiddenNames));
    json.set("timeControl", TimeControls.json(offer.clock()));
    return json.put("game", offer.game()).put("mirror", offer.mirror());
  }
}
