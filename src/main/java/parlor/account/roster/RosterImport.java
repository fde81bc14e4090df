package parlor.account.roster;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import parlor.account.Account;
import parlor.account.AccountStore;
import parlor.account.Accounts;
import parlor.account.Members;
import parlor.account.Membership;
import parlor.account.signin.SignInLinks;
import parlor.base.Code;
import parlor.base.Names;
import parlor.base.Refusal;
import parlor.base.Spelling;
import parlor.base.Time;
import parlor.base.concurrent.BoundedPool;

/** Makes members of all the new people on a roster, or of none. For any thread. */
public record RosterImport(
    AccountStore store, Accounts accounts, SignInLinks links, BoundedPool slowWork, Time time) {
  /**
   * What became of one row.
   *
   * @param known whether it was a member already, and so stays as it was
   */
  public record Imported(Roster.Line entry, Account account, boolean known) {
    /** Matched by name alone and unlike the member, so their link might reach someone else. */
    public boolean mayBeNamesake() {
      String email = entry.member().email();
      return differs()
          && (email == null || !email.equals(requireNonNull(account.member()).email()));
    }

    /** Whether the row says something else than what stays. */
    public boolean differs() {
      Membership kept = requireNonNull(account.member());
      Membership given = entry.member();
      return !account.name().equals(entry.name())
          || kept.role() != given.role()
          || (given.group() != null && !kept.isIn(given.group()))
          || (given.email() != null && !given.email().equals(kept.email()));
    }
  }

  public CompletableFuture<List<Imported>> run(String csv) {
    return store.inTurn(
        Members.TURN,
        () -> slowWork.supply(() -> plan(Roster.read(csv))).thenComposeAsync(this::save, slowWork));
  }

  private List<Imported> plan(Roster roster) {
    List<Imported> plan = new ArrayList<>();
    Map<String, Integer> rowByTrait = new HashMap<>();
    for (Roster.Line entry : roster.entries()) {
      roster
          .faults()
          .at(
              entry.row(),
              () -> {
                Optional<Account> known = memberFor(entry);
                requireFirst(
                    rowByTrait,
                    entry,
                    "has this email too.",
                    Stream.ofNullable(entry.member().email()).map("email "::concat));
                requireFirst(
                    rowByTrait,
                    entry,
                    "has the name "
                        + Spelling.quote(entry.name())
                        + " too, or one that looks like it. If they are two people, tell them apart, as with an initial.",
                    Names.skeletons(known.map(Account::name).orElse(entry.name())).stream());
                plan.add(
                    new Imported(
                        entry, known.orElseGet(() -> newMember(entry)), known.isPresent()));
              });
    }
    roster.faults().requireNone();
    return plan;
  }

  private static void requireFirst(
      Map<String, Integer> rowByTrait, Roster.Line entry, String clash, Stream<String> traits) {
    traits.forEach(
        trait -> {
          Integer earlier = rowByTrait.putIfAbsent(trait, entry.row());
          if (earlier != null) {
            throw new Refusal(Code.CONFLICT, "Row " + earlier + " " + clash);
          }
        });
  }

  /** By email, or else by name unless each has another email. */
  private Optional<Account> memberFor(Roster.Line entry) {
    String email = entry.member().email();
    return Optional.ofNullable(email)
        .flatMap(accounts.members()::byEmail)
        .or(
            () ->
                accounts
                    .byOwnName(entry.name())
                    .filter(
                        account ->
                            account.member() != null
                                && (email == null || account.member().email() == null)));
  }

  private Account newMember(Roster.Line entry) {
    if (store.isTaken(entry.name())) {
      throw new Refusal(
          Code.CONFLICT,
          "The name "
              + Spelling.quote(entry.name())
              + accounts
                  .byOwnName(entry.name())
                  .map(
                      holder ->
                          holder.member() == null
                              ? " belongs to an account that is no member. If it is this person's, make it one with \"admin member\"; if not, change the row's name, or \"admin delete\" the account."
                              : " belongs to a member with another email. Tell the two apart, or change the email with \"admin member\".")
                  .orElse(
                      " is hidden, or looks like the name of an account. Change the row's name."));
    }
    return links.withOperatorsLink(
        Account.person(entry.name(), null, time.date()).asMember(entry.member()));
  }

  private CompletableFuture<List<Imported>> save(List<Imported> plan) {
    return store
        .add(plan.stream().filter(row -> !row.known()).map(Imported::account).toList())
        .thenComposeAsync(
            durable -> {
              List<CompletableFuture<Imported>> rows =
                  plan.stream().map(this::withLiveLink).toList();
              return CompletableFuture.allOf(rows.toArray(CompletableFuture[]::new))
                  .thenApply(done -> rows.stream().map(CompletableFuture::join).toList());
            },
            slowWork);
  }

  /** Whoever has never signed in still needs a link, though their first has expired. */
  private CompletableFuture<Imported> withLiveLink(Imported row) {
    Account account = row.account();
    return !row.known()
            || account.isRevoked()
            || account.secrets().wasEverSignedIn()
            || links.operatorsLink(account).isPresent()
        ? completedFuture(row)
        : store
            .update(account.id(), links::withOperatorsLink)
            .thenApply(renewed -> new Imported(row.entry(), renewed, true));
  }
}
