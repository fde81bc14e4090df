package parlor.game.display;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RulesTextTest {
  @Test
  void markdownBecomesHtmlAndLines() {
    RulesText rules =
        new RulesText("# Nim\n\nTake **one**\nor two.\n\n1. Begin\n2. End\n\n|a|b|\n|-|-|\n|1|2|");
    assertThat(rules.html()).contains("<h3>Nim</h3>", "<strong>one</strong>", "<ol>", "<td>2</td>");
    assertThat(rules.lines())
        .containsSubsequence("Nim", "", "Take one or two.", "", "1. Begin", "2. End");
  }

  @Test
  void nothingInItRunsOrLoadsOrReachesATerminalsControls() {
    RulesText rules =
        new RulesText(
            "<script>a()</script>\n\n<b onclick=a()>x</b> [x](javascript:a()) [y](data:text/html,a)"
                + " ![a map](https://example.org/map.png) &#27;[2J");
    assertThat(rules.html())
        .contains("&lt;script&gt;", "a map")
        .doesNotContain("<script", "<b", "<img", "javascript:", "data:", "map.png");
    assertThat(String.join("", rules.lines())).doesNotContain("\u001b");
  }

  @ParameterizedTest
  @ValueSource(strings = {">", "- ", "*", "![", "*a _"})
  void theLongestRulesMayNestAsDeepAsTheyLike(String opening) {
    int depth = 10_000 / opening.length();
    String closing =
        opening.equals("![") ? "](u)" : new StringBuilder(opening).reverse().toString();
    RulesText rules = new RulesText(opening.repeat(depth) + "core" + closing.repeat(depth));
    assertThat(rules.html()).contains("core");
    assertThat(String.join("", rules.lines())).contains("core");
  }
}
