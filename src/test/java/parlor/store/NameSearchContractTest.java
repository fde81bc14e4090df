package parlor.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import parlor.base.HiddenNames;
import parlor.match.Plan;
import parlor.match.record.Archive;

/** Both stores find the same matches for a name, though each has an index of its own kind. */
class NameSearchContractTest extends StoreCase {
  private static final List<String> NAMES =
      List.of(
          "Ada Lovelace",
          "Adam",
          "Zoë Ångström",
          "Søren Łukasz Straße",
          "Siobhán O'Brien",
          "Anne-Marie",
          "山田太郎",
          "Ольга",
          "Οδυσσέας",
          "...",
          "lab/deep_blue.2",
          "𠮷田",
          "हिन्दी",
          "The And Or",
          "Wolfeschlegelsteinhausenbergerdorff",
          "1e5 0x1F");

  /** What is typed, and the names that it finds. */
  private static final String SEARCHES =
      """
      a | Ada Lovelace, Adam, Zoë Ångström, Anne-Marie, The And Or
      ADA | Ada Lovelace, Adam
      love ad | Ada Lovelace
      ada zoe |
      ovelace |
      adams |
      zoe angs | Zoë Ångström
      ÅNGSTRÖM | Zoë Ångström
      soren lukasz strasse | Søren Łukasz Straße
      o’brien | Siobhán O'Brien
      obri | Siobhán O'Brien
      brien | Siobhán O'Brien
      annemarie | Anne-Marie
      marie | Anne-Marie
      太郎 | 山田太郎
      田 | 山田太郎, 𠮷田
      𠮷 | 𠮷田
      ОЛЬ | Ольга
      οδυσσεασ | Οδυσσέας
      हिन् | हिन्दी
      ... | ...
      .. |
      blue 2 | lab/deep_blue.2
      the | The And Or
      or AND | The And Or
      wolfeschlegelsteinh | Wolfeschlegelsteinhausenbergerdorff
      wolfeschlegelsteinx |
      1e | 1e5 0x1F
      tic |
      """;

  private List<Long> page(String text, HiddenNames hidden, String game, long before, int limit) {
    return ids(archive.search(new Archive.NameQuery(text, hidden, game, before, limit)));
  }

  private void assertFindsEachName() {
    for (String line : SEARCHES.lines().toList()) {
      String[] sides = line.split(" \\| ?", 2);
      assertThat(named(sides[0]))
          .as(sides[0])
          .map(id -> NAMES.get(id.intValue() - 1))
          .containsExactlyInAnyOrder(sides[1].isEmpty() ? new String[0] : sides[1].split(", "));
    }
  }

  @Test
  void aNameIsFoundByTheBeginningsOfItsWordsInAnyCaseAndWithoutAccents() {
    commit(NAMES.stream().map(name -> drawn(NAMES.indexOf(name) + 1, between(name, "Q"))));
    assertFindsEachName();
    // SQLite indexes names only once some have gathered.
    commit(LongStream.range(100, 300).mapToObj(id -> drawn(id, between("Q", "Q"))));
    assertFindsEachName();
  }

  @Test
  void allWordsMustBeOfOneSeatAndOfAPublicMatch() {
    commit(drawn(1, between("Ada Byron", "Bob King")), drawn(2, PLAN.asPrivate()));
    assertThat(named("ada byron")).containsExactly(1L);
    assertThat(named("ada king")).isEmpty();
    assertThat(named("bob")).containsExactly(1L);
  }

  @Test
  void pagesFollowEachOtherWithEachMatchOnceAndWithoutHiddenNames() {
    HiddenNames hidden = new HiddenNames(store.documents(HiddenNames.COLLECTION, Long.class));
    hidden.hide("Sam Rude").join();
    List<Plan> plans =
        List.of(
            between("Sam", "Samira"),
            between("Sam Rude", "Bob"),
            in("connect4", between("Sam Rude", "Sally")),
            in("connect44", between("Bob", "Sam")));
    commit(LongStream.rangeClosed(1, 400).mapToObj(id -> drawn(id, plans.get((int) id % 4))));
    List<Long> all = new ArrayList<>();
    for (List<Long> page = page("sa", hidden, null, Long.MAX_VALUE, 70);
        !page.isEmpty();
        page = page("sa", hidden, null, page.get(page.size() - 1), 70)) {
      assertThat(page).hasSize(Math.min(70, 300 - all.size()));
      all.addAll(page);
    }
    assertThat(all)
        .isEqualTo(
            LongStream.iterate(400, id -> id > 0, id -> id - 1)
                .filter(id -> id % 4 != 1)
                .boxed()
                .toList());
    assertThat(page("rude", hidden, null, 999, 9)).isEmpty();
    assertThat(page("sa", hidden, "connect4", 398, 2)).containsExactly(394L, 390L);
    assertThat(page("sam", hidden, "connect4", 999, 9)).isEmpty();
    assertThat(page("sam", hidden, null, 0, 9)).isEmpty();
  }

  @Test
  void aMatchIsFoundBehindThousandsOfOthersAndOfHiddenOnes() {
    HiddenNames hidden = new HiddenNames(store.documents(HiddenNames.COLLECTION, Long.class));
    hidden.hide("Sam Rude").join();
    Plan rude = between("Sam Rude", "Bob");
    commit(drawn(1, between("Sam", "Cy")), drawn(2, between("Samira", "Cy")));
    commit(LongStream.range(3, 3_000).mapToObj(id -> drawn(1_000 * id, rude)));
    commit(drawn(9_000_000, between("Sam", "Cy")));
    assertThat(page("sam", hidden, null, Long.MAX_VALUE, 9)).containsExactly(9_000_000L, 2L, 1L);
    assertThat(page("cy", hidden, null, Long.MAX_VALUE, 2)).containsExactly(9_000_000L, 2L);
  }

  @Test
  void whatIsSyntaxToADatabaseIsOnlyText() {
    commit(drawn(1, PLAN));
    for (String odd :
        List.of(
            "'", "\"", "\\", "\\'", "%", "_", "*", ":*", "&", "|", "!", "(", "<->", "?", ":", "{",
            ",", ";--", "\0", "\ud800", "\uffff", "😀", "\n", "$")) {
      assertThat(named(odd)).as(odd).isEmpty();
      assertThat(named(odd + "ad" + odd)).as(odd).containsExactly(1L);
      assertThat(page("ad", HiddenNames.none(), odd, 9, 9)).as(odd).isEmpty();
      assertThat(playedBy("A" + odd + "a")).as(odd).isEmpty();
      assertThat(ids(archive.search(new Archive.Query(null, odd, 9, 9)))).as(odd).isEmpty();
      assertThat(archive.career(odd, odd).join().opponents()).as(odd).isEmpty();
    }
    for (String tooLong : List.of("a".repeat(9_000), "?".repeat(9_000), "ß".repeat(3_000), "")) {
      assertThat(named(tooLong)).isEmpty();
      assertThat(page("ad", HiddenNames.none(), tooLong, 9, 9)).isEmpty();
    }
  }

  @Test
  void theLongestNamesAreFiled() {
    // This one character stands for four words.
    List<String> names = List.of("\ufdfa".repeat(40), "𠮷".repeat(40), ".".repeat(40));
    commit(names.stream().map(name -> drawn(names.indexOf(name) + 1, between(name, "Q"))));
    assertThat(names).map(this::named).containsExactly(List.of(1L), List.of(2L), List.of(3L));
  }
}
