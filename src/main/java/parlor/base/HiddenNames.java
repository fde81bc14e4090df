package parlor.base;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * The names that a server's operator has hidden, and with them those that look alike and are no
 * other account's. What is stored keeps them, and whatever shows a name asks here first. A change
 * shows once it is durable. For any thread.
 */
public final class HiddenNames {
  /** The collection that has each as a key, with the number from which its stand-in is made. */
  public static final String COLLECTION = "hidden-names";

  /** As a skeleton in lower case, where 0 is an o and 1 an l. */
  private static final Pattern STAND_IN = Pattern.compile(".hidden[-/][0-9a-fol]{6}");

  private static final int MAX_REMEMBERED = 10_000;

  private final StoredList list;
  private volatile Predicate<String> isAccount = name -> false;
  private volatile StandIns current = new StandIns(Map.of());

  /** Reads the {@link #COLLECTION}. It blocks, so it is for the start. */
  public HiddenNames(DocumentStore<Long> documents) {
    list = new StoredList(documents, numbers -> current = new StandIns(numbers));
  }

  /** Hides nothing, ever: for whoever shows no name to anyone. */
  public static HiddenNames none() {
    return new HiddenNames(DocumentStore.readOnly(Map.of()));
  }

  public static boolean looksLikeStandIn(String name) {
    return Names.skeletons(name).stream().anyMatch(STAND_IN.asMatchPredicate());
  }

  /** An account's name is not hidden for looking like another. It comes before any is shown. */
  public void exemptAccounts(Predicate<String> isAccount) {
    this.isAccount = isAccount;
  }

  /** As they are stored, which is for the operator alone. */
  public List<String> all() {
    return list.all();
  }

  public CompletableFuture<Void> hide(String name) {
    return list.add(Names.fold(name), Long.parseLong(Tokens.randomHex(3), 16));
  }

  /** By the name or by its stand-in. */
  public CompletableFuture<Void> unhide(String name) {
    return list.remove(
        behind(name).orElse(name), (one, other) -> Names.fold(one).equals(Names.fold(other)));
  }

  /**
   * The name that a new guest or tournament gets. In place of a hidden one it is a stand-in of its
   * own, or typing a name would tell which stand-in is that name's.
   */
  public String forNewcomer(String name) {
    return shown(name).equals(name) ? name : "hidden-" + Tokens.randomHex(3);
  }

  public boolean isHidden(String name) {
    return current.of(name).isPresent();
  }

  /** The name, or its stand-in. A bot's has a team too, and a #2 stays. */
  public String shown(String name) {
    StandIns standIns = current;
    if (standIns.isEmpty()) {
      return name;
    }
    String bare = standIns.of(name).isPresent() ? name : Names.unnumbered(name);
    return standIns.of(bare).map(standIn -> standIn + name.substring(bare.length())).orElse(name);
  }

  public List<String> shown(List<String> names) {
    return current.isEmpty() ? names : names.stream().map(this::shown).toList();
  }

  /**
   * The name that a client means by this one: itself, or the one that it stands in for. A hidden
   * name means nobody, or looking it up would tie it to its stand-in.
   */
  public Optional<String> behind(String shown) {
    return isHidden(shown)
        ? Optional.empty()
        : Optional.of(current.nameByStandIn.getOrDefault(Names.fold(shown), shown));
  }

  /** Those of the list as it was at one time. A change makes new ones. */
  private final class StandIns {
    private final Map<String, String> nameByStandIn = new HashMap<>();
    private final Map<String, String> standInByName = new HashMap<>();
    private final Map<String, String> standInBySkeleton = new HashMap<>();
    private final LoadingCache<String, Optional<String>> found =
        Caffeine.newBuilder().maximumSize(MAX_REMEMBERED).executor(Runnable::run).build(this::find);

    StandIns(Map<String, Long> numbers) {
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

    boolean isEmpty() {
      return nameByStandIn.isEmpty();
    }

    Optional<String> of(String name) {
      return isEmpty() ? Optional.empty() : found.get(name);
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
  }
}
