package parlor.base;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * The names that the operator has hidden, and with them those that look alike and are no other
 * account's. What is stored keeps them, and whatever shows a name asks here first. Like the log, it
 * belongs to the process. For any thread.
 */
public final class HiddenNames {
  /** The collection that has each as a key, with the number from which its stand-in is made. */
  public static final String COLLECTION = "hidden-names";

  private static final Pattern TOLD_APART = Pattern.compile("#\\d+$");

  /** As a skeleton in lower case, where 0 is an o and 1 an l. */
  private static final Pattern STAND_IN = Pattern.compile(".hidden[-/][0-9a-fol]{6}");

  private static final int MAX_REMEMBERED = 10_000;

  private static volatile HiddenNames current = new HiddenNames(Map.of(), name -> false);

  private final Map<String, String> nameByStandIn = new HashMap<>();
  private final Predicate<String> isAccount;
  private final Map<String, String> standInByName = new HashMap<>();
  private final Map<String, String> standInBySkeleton = new HashMap<>();
  private final LoadingCache<String, Optional<String>> standIns =
      Caffeine.newBuilder().maximumSize(MAX_REMEMBERED).executor(Runnable::run).build(this::find);

  private HiddenNames(Map<String, Long> numbers, Predicate<String> isAccount) {
    this.isAccount = isAccount;
    numbers.forEach(
        (name, number) -> {
          // Nothing of the name goes into it, or a guess at the name could be checked.
          String standIn =
              (name.contains("/") ? "hidden/" : "hidden-") + "%06x".formatted(number & 0xffffff);
          nameByStandIn.put(standIn, name);
          standInByName.put(Names.fold(name), standIn);
          Names.skeletons(name).forEach(skeleton -> standInBySkeleton.put(skeleton, standIn));
        });
  }

  /** From now on these are hidden, and no others: what the {@link #COLLECTION} holds. */
  public static void set(Map<String, Long> numbers, Predicate<String> isAccount) {
    current = new HiddenNames(numbers, isAccount);
  }

  /** For the collection. */
  public static long newNumber() {
    return Long.parseLong(Tokens.randomHex(3), 16);
  }

  /**
   * The name that a new guest or tournament gets. In place of a hidden one it is a stand-in of its
   * own, or typing a name would tell which stand-in is that name's.
   */
  public static String forNewcomer(String name) {
    return shown(name).equals(name) ? name : "hidden-" + Tokens.randomHex(3);
  }

  public static boolean looksLikeStandIn(String name) {
    return Names.skeletons(name).stream().anyMatch(STAND_IN.asMatchPredicate());
  }

  private Optional<String> find(String name) {
    String own = standInByName.get(Names.fold(name));
    if (own != null || isAccount.test(name)) {
      return Optional.ofNullable(own);
    }
    return Names.skeletons(name).stream()
        .map(standInBySkeleton::get)
        .filter(Objects::nonNull)
        .findFirst();
  }

  private Optional<String> standInOf(String name) {
    return nameByStandIn.isEmpty() ? Optional.empty() : standIns.get(name);
  }

  public static boolean isHidden(String name) {
    return current.standInOf(name).isPresent();
  }

  /** The name, or its stand-in. A bot's has a team too, and a #2 stays. */
  public static String shown(String name) {
    HiddenNames hidden = current;
    if (hidden.nameByStandIn.isEmpty()) {
      return name;
    }
    String bare = isHidden(name) ? name : TOLD_APART.matcher(name).replaceFirst("");
    return hidden
        .standInOf(bare)
        .map(standIn -> standIn + name.substring(bare.length()))
        .orElse(name);
  }

  public static List<String> shown(List<String> names) {
    return current.nameByStandIn.isEmpty()
        ? names
        : names.stream().map(HiddenNames::shown).toList();
  }

  /**
   * The name that a client means by this one: itself, or the one that it stands in for. A hidden
   * name means nobody, or looking it up would tie it to its stand-in.
   */
  public static Optional<String> behind(String shown) {
    return isHidden(shown)
        ? Optional.empty()
        : Optional.of(current.nameByStandIn.getOrDefault(Names.fold(shown), shown));
  }
}
