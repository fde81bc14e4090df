package parlor.door.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import parlor.testing.Cup;
import parlor.testing.Tab;
import parlor.testing.TestServer;

/** A class of thirty on a small projector, by its link. */
class ProjectorTest {
  private static final int PUPILS = 30;

  /**
   * Each name must be whole, legible, inside the window and its clipping parents, and uncovered.
   */
  private static final String FAULTS =
      """
      (selector) => {
        const page = document.documentElement;
        const faults = page.scrollWidth > innerWidth || page.scrollHeight > innerHeight ? ['it scrolls'] : [];
        for (const name of document.querySelectorAll(selector)) {
          const text = document.createRange();
          text.selectNodeContents(name);
          const { left, right, top, bottom } = text.getBoundingClientRect();
          const shows = (x) => name.contains(document.elementFromPoint(x, (top + bottom) / 2));
          if (!shows(left + 2) || !shows(right - 2)) faults.push('cut or covered: ' + name.textContent);
          if (parseFloat(getComputedStyle(name).fontSize) < 12) faults.push('small: ' + name.textContent);
        }
        return faults;
      }
      """;

  @TempDir Path data;

  @ParameterizedTest
  @CsvSource({
    "swiss, WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW, true",
    "knockout, Maximiliane Wilhelmina Oppenheimer-Mo, false",
    "round-robin, Maximiliane Wilhelmina Oppenheimer-Mo, false"
  })
  void thirtyNamesFitBeforeDuringAndAfterPlay(String format, String name, boolean hasCrosstable) {
    try (TestServer server = new TestServer(data);
        Tab tab = new Tab(server)) {
      Cup cup =
          Cup.create(
              server,
              "'name': '%s', 'format': '%s', 'invite_only': true, 'turn_limit': 600"
                  .formatted("Class 7b plays its third week. ".repeat(3).substring(0, 80), format));
      for (int pupil = 0; pupil < PUPILS; pupil++) {
        cup.post(
                "join",
                null,
                "{'name': '%s %d', 'code': '%s'}".formatted(name, 10 + pupil, cup.code()))
            .expect(200);
      }
      tab.page().setViewportSize(1024, 768);
      tab.open(
          server.http().get(cup.path(), cup.organiser()).json().path("projector_url").asText());
      tab.awaitText(".typed-code", cup.code());
      assertThat(tab.page().url()).endsWith("/projector");
      tab.find(".qr img").waitFor();
      assertFits(tab, ".entrants .name");

      int boards = format.equals("knockout") ? 14 : 15;
      cup.order("start").live(boards);
      tab.page().reload();
      tab.advanceUntil(Duration.ofMillis(250), () -> tab.find(".thumbnail").count() == boards);
      assertFits(tab, ".scores bdi");
      assertThat(tab.find("td.versus").last().isVisible()).isEqualTo(hasCrosstable);

      Cup.firstWins(cup.live(boards).get(0));
      cup.order("finish");
      tab.page().reload();
      tab.awaitText(".stage-line", "Finished");
      assertFits(tab, ".scores bdi");
    }
  }

  private static void assertFits(Tab tab, String names) {
    tab.awaitCount(names, PUPILS);
    tab.saveScreenshot(1024);
    assertThat((List<?>) tab.page().evaluate(FAULTS, names)).isEmpty();
  }
}
