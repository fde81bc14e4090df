package parlor.bots.hosted;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Locale;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import parlor.account.Account;
import parlor.base.Hashes;
import parlor.bots.handin.HandIn;

/** What an upload's bot is called, where its owner has not said. */
final class BotNames {
  private static final int MAX_PART = 32;

  private BotNames() {}

  /** As {@code team/name}: the owner's name is the team, and the file's is the bot's. */
  static String of(Account owner, Optional<String> typed, String file) {
    String name =
        typed
            .map(text -> text.strip().toLowerCase(Locale.ROOT))
            .orElseGet(() -> part(HandIn.stemOf(file), "bot"));
    String team =
        part(owner.name(), "team-" + Hashes.sha256(owner.id().getBytes(UTF_8)).substring(0, 6));
    return name.contains("/") ? name : team + "/" + name;
  }

  /** A browser saves a second download as "bot (1).py", which is still the same bot. */
  private static String part(String text, String otherwise) {
    String plain =
        StringUtils.stripAccents(text)
            .toLowerCase(Locale.ROOT)
            .replaceFirst(" \\(\\d+\\)$", "")
            .replaceAll("[^a-z0-9]+", "-");
    String part = StringUtils.strip(StringUtils.left(plain, MAX_PART), "-");
    return part.isEmpty() ? otherwise : part;
  }
}
