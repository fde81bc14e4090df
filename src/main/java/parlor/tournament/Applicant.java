package parlor.tournament;

import java.util.Locale;

/**
 * Someone whom only an organiser can let in: they have asked, or were removed before the start.
 *
 * @param entrant the place that they would get, or have had
 * @param removed whether they were removed before the start, which asking does not undo
 */
public record Applicant(Entrant entrant, Stage stage, boolean removed) {
  /** What happened to them last. */
  public enum Stage {
    ASKED,
    DECLINED,
    REMOVED;

    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public boolean isWaiting() {
    return stage == Stage.ASKED;
  }

  Applicant with(Stage newStage) {
    return new Applicant(entrant, newStage, removed);
  }
}
