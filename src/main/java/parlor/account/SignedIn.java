package parlor.account;

import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.match.Player;

/** An account as one of its devices shows it. */
public record SignedIn(Account account, Device device) {
  public DeviceId deviceId() {
    return new DeviceId(account.id(), device.number());
  }

  /** In a seat of this game whose own token ends with this device. */
  public Player playerOf(String game) {
    return account.playerOf(game, device.number());
  }

  /** Changes what opens the account, unless this device has been signed out since it asked. */
  public CompletableFuture<Account> change(
      AccountStore store, UnaryOperator<AccountSecrets> change) {
    return store.update(
        account.id(),
        now -> {
          if (!now.secrets().hasDevice(device.number())) {
            throw new Refusal(Code.UNAUTHORIZED, "This device has been signed out.");
          }
          return now.with(change.apply(now.secrets()));
        });
  }
}
