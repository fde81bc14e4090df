package parlor.account.signin;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import parlor.base.AddressQuota;
import parlor.base.Code;
import parlor.base.Heap;
import parlor.base.Limit;
import parlor.base.Names;
import parlor.base.RateLimit;
import parlor.base.Refusal;
import parlor.base.Time;
import parlor.base.Tokens;

/**
 * Hashes and checks passwords on threads of their own, and slows whoever guesses. For any thread.
 */
public final class Passwords {
  /** So that the hashes in hand never take over a tenth of the heap, or else are one. */
  public static final int THREADS =
      (int)
          Math.max(
              1,
              Math.min(
                  Runtime.getRuntime().availableProcessors() - 1,
                  Heap.BYTES / 10 / 1024 / Argon2id.MEMORY_KIB));

  static final int MIN_LENGTH = 8;
  static final int MAX_LENGTH = 256;

  /** An address gets half, which is a large class that signs in at the bell. */
  static final int MAX_WAITING = 512;

  private static final String OR_LINK =
      " Wait a minute, or use a sign-in link from a device that is signed in or from whoever runs the server.";
  static final RateLimit.Rate BY_NAME =
      new RateLimit.Rate(
          Limit.WRONG_PASSWORDS,
          10,
          1,
          "Too many wrong passwords were tried for this name." + OR_LINK);
  static final RateLimit.Rate BY_ADDRESS =
      new RateLimit.Rate(
          Limit.WRONG_PASSWORDS,
          60,
          10,
          "Too many wrong passwords came from your address." + OR_LINK);

  private final Executor threads;
  private final AddressQuota waiting =
      new AddressQuota(Limit.WAITING_PASSWORDS, MAX_WAITING, "passwords waiting to be checked");
  private final RateLimit byName;
  private final RateLimit byAddress;

  /** The executor has {@link #THREADS}. */
  public Passwords(Executor threads, Time time) {
    this.threads = threads;
    byName = new RateLimit(BY_NAME, () -> {}, time);
    byAddress = new RateLimit(BY_ADDRESS, () -> {}, time);
  }

  /** The hash of a new password. It may refuse at once. */
  CompletableFuture<String> hash(String password, String address) {
    int length = password.codePointCount(0, password.length());
    if (length < MIN_LENGTH || length > MAX_LENGTH) {
      throw new Refusal(
          Code.BAD_REQUEST,
          "A password has "
              + MIN_LENGTH
              + " to "
              + MAX_LENGTH
              + " characters, and this one has "
              + length
              + ".");
    }
    return inQueue(address, () -> Argon2id.hash(password));
  }

  /** A name counts whether or not it is an account's, or the throttle would tell. */
  CompletableFuture<Boolean> check(
      String name, String password, @Nullable String stored, String address) {
    String key = Tokens.hash(Names.fold(name));
    requireTriesLeft(key, address);
    return inQueue(
        address,
        () -> {
          // Guesses that were sent together have all passed the first check.
          requireTriesLeft(key, address);
          boolean right = Argon2id.matches(password, stored);
          if (!right) {
            byName.count(key);
            byAddress.count(address);
          }
          return right;
        });
  }

  private void requireTriesLeft(String name, String address) {
    byAddress.check(address);
    byName.check(name);
  }

  private <T> CompletableFuture<T> inQueue(String address, Supplier<T> work) {
    waiting.take(address);
    return CompletableFuture.supplyAsync(work, threads)
        .whenComplete((done, failure) -> waiting.release(address));
  }
}
