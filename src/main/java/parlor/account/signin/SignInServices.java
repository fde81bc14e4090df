package parlor.account.signin;

import java.util.concurrent.Executor;
import parlor.account.AccountStore;
import parlor.account.Accounts;
import parlor.account.OperatorTokens;
import parlor.base.Time;

/** The ways in which a person gets a token. */
public record SignInServices(SignIns signIns, SignInLinks links, ProviderSignIns providers) {
  /** The executor has {@link Passwords#THREADS}. */
  public static SignInServices of(
      AccountStore store, Accounts accounts, OperatorTokens operator, Executor hashing, Time time) {
    SignInLinks links = new SignInLinks(store, operator, time);
    return new SignInServices(
        new SignIns(store, accounts, new Passwords(hashing, time), time),
        links,
        new ProviderSignIns(store, accounts, links, time));
  }
}
