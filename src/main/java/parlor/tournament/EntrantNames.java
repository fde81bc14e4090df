package parlor.tournament;

import java.text.Normalizer;
import java.util.List;
import java.util.Optional;
import parlor.base.Code;
import parlor.base.HiddenNames;
import parlor.base.Names;
import parlor.base.Refusal;
import parlor.base.Spelling;

/** Finds whom an organiser means, by the names as they are shown. So a hidden one finds nobody. */
public record EntrantNames(List<Entrant> among, HiddenNames hiddenNames) {
  /** As typed, and failing that in any case. */
  public Optional<Entrant> find(String typed) {
    String name = Normalizer.normalize(typed.strip(), Normalizer.Form.NFC);
    String folded = Names.fold(name);
    return among.stream()
        .filter(entrant -> entrant.shownName(hiddenNames).equals(name))
        .findFirst()
        .or(
            () ->
                among.stream()
                    .filter(entrant -> Names.fold(entrant.shownName(hiddenNames)).equals(folded))
                    .findFirst());
  }

  /** {@code nobody} begins the message, as in "No entrant". */
  public Refusal notFound(String nobody, String typed) {
    String name = typed.strip();
    return new Refusal(
        Code.NOT_FOUND,
        nobody
            + " is called "
            + Spelling.quote(name)
            + "."
            + Spelling.nearest(
                    name, among.stream().map(entrant -> entrant.shownName(hiddenNames)).toList())
                .map(near -> " Did you mean " + Spelling.quote(near) + "?")
                .orElse(""));
  }
}
