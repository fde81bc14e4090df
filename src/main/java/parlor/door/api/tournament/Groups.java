package parlor.door.api.tournament;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import parlor.account.Account;
import parlor.account.Members;
import parlor.base.Code;
import parlor.base.Names;
import parlor.base.Refusal;
import parlor.base.Spelling;

/** The groups that members are in. It reads every account, so it is for no I/O thread. */
record Groups(Members members) {
  /** One group, with its members by name. The first of them decides how its name is spelt. */
  record Roll(String name, List<Account> members) {}

  /** By name. */
  List<Roll> all() {
    Map<String, Roll> byName = new TreeMap<>();
    members
        .all()
        .filter(account -> !account.isBeingDeleted())
        .sorted(Comparator.comparing(account -> Names.fold(account.name())))
        .forEachOrdered(
            account -> {
              String group = requireNonNull(account.member()).group();
              if (group != null) {
                byName
                    .computeIfAbsent(Names.fold(group), key -> new Roll(group, new ArrayList<>()))
                    .members()
                    .add(account);
              }
            });
    return List.copyOf(byName.values());
  }

  /** In any case; or a refusal with this code that names the nearest. */
  Roll require(String typed, Code unknown) {
    List<Roll> all = all();
    return all.stream()
        .filter(group -> Names.fold(group.name()).equals(Names.fold(typed)))
        .findFirst()
        .orElseThrow(
            () ->
                new Refusal(
                    unknown,
                    "There is no group "
                        + Spelling.quote(typed)
                        + ". "
                        + (all.isEmpty()
                            ? "Groups come from the \"group\" column of a roster."
                            : Spelling.hint(typed, all.stream().map(Roll::name).toList()))));
  }
}
