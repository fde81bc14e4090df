package parlor.store.sql;

import java.util.ArrayList;
import java.util.List;
import org.jdbi.v3.core.Handle;
import parlor.game.Event;
import parlor.game.Placings;
import parlor.match.EncodedEntry;
import parlor.match.Entry;
import parlor.match.record.Archive;

/** Formats 1 to 5 filed no ranks. With three or more seats, only the log tells them. */
final class OldPlacings {
  private OldPlacings() {}

  static Archive.Summary addTo(Archive.Summary match, Handle handle) {
    if (!match.outcome().ranks().isEmpty()) {
      return match;
    }
    List<EncodedEntry> log =
        handle
            .select("SELECT log FROM matches WHERE id = ?", match.header().id())
            .mapTo(byte[].class)
            .findOne()
            .map(EncodedEntry::split)
            .orElse(List.of());
    return new Archive.Summary(
        match.header(),
        match.outcome().placedBy(of(match.header().plan().seats().size(), log)),
        match.events(),
        match.undos(),
        match.acted(),
        match.departures(),
        match.conduct());
  }

  /** What a fold gives, which would need the game. */
  private static Placings of(int seats, List<EncodedEntry> log) {
    List<Placings> afterSteps = new ArrayList<>(List.of(Placings.of(seats)));
    for (EncodedEntry encoded : log) {
      Entry entry = encoded.entry();
      Placings now = afterSteps.get(afterSteps.size() - 1);
      if (entry instanceof Entry.Stepped step) {
        afterSteps.add(
            now.without(
                step.events().stream()
                    .filter(event -> event.kind().equals(Event.PLAYER_LEFT))
                    .map(Event::seat)
                    .toList()));
      } else if (entry instanceof Entry.Undone undone) {
        afterSteps.subList(undone.keep() + 1, afterSteps.size()).clear();
      } else if (entry instanceof Entry.Restarted) {
        afterSteps.clear();
        afterSteps.add(Placings.of(seats).without(now.outAt().keySet()));
      }
    }
    return afterSteps.get(afterSteps.size() - 1);
  }
}
