package parlor.lobby;

import java.security.SecureRandom;

/** Names challenges and seeks. A count would begin again at a restart, and give an id out twice. */
final class OfferIds {
  private static final SecureRandom RANDOM = new SecureRandom();

  private OfferIds() {}

  static String next(String kind) {
    return kind + "-" + RANDOM.nextLong(Long.MAX_VALUE);
  }
}
