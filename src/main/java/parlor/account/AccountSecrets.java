package parlor.account;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import parlor.base.Tokens;

/**
 * All that opens an account, as hashes. Immutable.
 *
 * @param firstDevice the number that its devices began with
 * @param nextDevice the number that the next one gets
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record AccountSecrets(
    int firstDevice,
    int nextDevice,
    List<Device> devices,
    List<SignInLink> links,
    @Nullable String passwordHash) {
  /** One more ends the device that has gone unused the longest. */
  public static final int MAX_DEVICES = 50;

  /** One more ends the oldest that is not the operator's. */
  public static final int MAX_LINKS = 10;

  public AccountSecrets {
    devices = List.copyOf(requireNonNullElse(devices, List.of()));
    links = List.copyOf(requireNonNullElse(links, List.of()));
  }

  public static AccountSecrets none(int firstDevice) {
    return new AccountSecrets(firstDevice, firstDevice, List.of(), List.of(), null);
  }

  public Optional<Device> device(@Nullable String tokenHash) {
    for (Device device : devices) {
      if (device.tokenHash().equals(tokenHash)) {
        return Optional.of(device);
      }
    }
    return Optional.empty();
  }

  public boolean hasDevice(int number) {
    return devices.stream().anyMatch(device -> device.number() == number);
  }

  /** Whether one of its devices has had this number. */
  boolean hasNumbered(int number) {
    return number >= firstDevice && number < nextDevice;
  }

  public boolean wasEverSignedIn() {
    return nextDevice > firstDevice;
  }

  /** The link with this code, while it works. */
  public Optional<SignInLink> link(String codeHash, long date) {
    return links.stream()
        .filter(link -> link.codeHash().equals(codeHash) && date < link.expiresAt())
        .findFirst();
  }

  /** An account has one line session, so the device of one replaces that of the last. */
  public AccountSecrets withDevice(String token, String label, boolean line, long date) {
    AccountSecrets kept = withoutDevices(device -> line && device.line());
    if (kept.devices.size() >= MAX_DEVICES) {
      kept =
          kept.withoutDevices(
              Collections.min(kept.devices, Comparator.comparingLong(Device::lastUsed))::equals);
    }
    List<Device> more = new ArrayList<>(kept.devices);
    more.add(
        new Device(nextDevice, Tokens.hash(token), Device.cleanLabel(label), date, date, line));
    return new AccountSecrets(firstDevice, nextDevice + 1, more, kept.links, passwordHash);
  }

  /** The links that they made go with them. */
  public AccountSecrets withoutDevices(Predicate<Device> ended) {
    AccountSecrets rest = withDevices(devices.stream().filter(ended.negate()).toList());
    return rest.withoutLinks(link -> link.device() != null && !rest.hasDevice(link.device()));
  }

  AccountSecrets usedOn(int number, long date) {
    return withDevices(
        devices.stream()
            .map(device -> device.number() == number ? device.usedOn(date) : device)
            .toList());
  }

  private AccountSecrets withDevices(List<Device> newDevices) {
    return new AccountSecrets(firstDevice, nextDevice, newDevices, links, passwordHash);
  }

  /** The operator's replaces the operator's last, which may be on a slip that was lost. */
  public AccountSecrets withLink(SignInLink link, long date) {
    List<SignInLink> more = new ArrayList<>(links);
    more.removeIf(old -> old.expiresAt() <= date || (old.nonce() != null && link.nonce() != null));
    if (more.size() >= MAX_LINKS) {
      more.stream().filter(old -> old.nonce() == null).findFirst().ifPresent(more::remove);
    }
    more.add(link);
    return new AccountSecrets(firstDevice, nextDevice, devices, more, passwordHash);
  }

  public AccountSecrets withoutLinks(Predicate<SignInLink> ended) {
    return new AccountSecrets(
        firstDevice,
        nextDevice,
        devices,
        links.stream().filter(ended.negate()).toList(),
        passwordHash);
  }

  public AccountSecrets withPassword(@Nullable String hash) {
    return new AccountSecrets(firstDevice, nextDevice, devices, links, hash);
  }

  /** The password goes too: whoever had a token may have set it. */
  AccountSecrets cleared() {
    return new AccountSecrets(firstDevice, nextDevice, List.of(), List.of(), null);
  }
}
