package parlor.base;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NamesTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "Ann",
        "Mary-Jo O. 2_b",
        "Ярослав",
        "李雷",
        "नमस्ते",
        "محمد",
        "𠮷田",
        "Siobhán O'Brien",
        "N’Golo Kanté",
        "María José García Fernández",
        "O´Neill",
        "Gal·la",
        "Kaʻiulani",
        "ジョン・スミス",
        "علی\u200cرضا",
        "ג׳ורג׳",
        "Anne\u2011Marie",
        "hidden-treasure"
      })
  void takesLettersOfAnyScript(String name) {
    assertThat(Names.clean(" " + name + "\t")).isEqualTo(name);
  }

  @Test
  void composesAndCountsCodePoints() {
    assertThat(Names.clean("e\u0301".repeat(24))).isEqualTo("é".repeat(24));
    assertThat(Names.clean("𠮷".repeat(24))).hasSize(48);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "  ",
        "abcdefghijklmnopqrstuvwxyzabcdefghijklmno",
        "\u00a0",
        "\u3164",
        "Ada\u115f",
        "\uffa0",
        "A\u200dda",
        "a\u202eb",
        "a\u200bb",
        "hidden-3fa9c1",
        "HIDDEN-3FA9C1",
        "h\u0456dden\u20103fa9cl",
        "a\nb",
        "a\033[2J",
        "a/b",
        "a#2",
        "\u0301a",
        "<b>"
      })
  void refusesTheRestWithAPrintableCause(String name) {
    assertThatThrownBy(() -> Names.clean(name))
        .isInstanceOf(Refusal.class)
        .matches(refusal -> refusal.getMessage().codePoints().allMatch(Spelling::isPrintable));
  }

  @Test
  void tellsEqualNamesApart() {
    assertThat(Names.toldApart(List.of("Ann", "Bo", "ANN", "Ann")))
        .containsExactly("Ann", "Bo", "ANN#2", "Ann#3");
  }

  @Test
  void takesAnyKindOfSpaceForAPlainOne() {
    assertThat(Names.clean("\u00a0Ada\u202fB\u3000C\u2007")).isEqualTo("Ada B C");
  }

  @Test
  void foldsEveryWayOfTypingAName() {
    assertThat(Names.fold(" N’GOLO\u00a0Kante\u0301\u2011B ")).isEqualTo("n'golo kanté-b");
  }

  @ParameterizedTest
  @CsvSource({
    "Ada,Ada\ufe0f",
    "Ada,A\u034fda",
    "Ada,\u0410da",
    "Ada,\u0430DA",
    "Ada,Ａｄａ",
    "Ada,𝐀da",
    "bob,\u0412ob",
    "Bob,B0b",
    "Ian,lan",
    "Ada B,Ada  B",
    "Ada,Ada \u3164",
    "O’Brien,Oʼbrien",
    "Straße,STRASSE"
  })
  void knowsNamesThatLookAlike(String one, String other) {
    assertThat(Names.lookAlike(one, other)).isTrue();
    assertThat(Names.toldApart(List.of(one, other))).containsExactly(one, other + "#2");
  }

  @ParameterizedTest
  @CsvSource({"Ian,Lan", "Lia,Ila", "Zoe,Zoë", "Ada,Ada B", "Анна,Anna", "李雷,李蕾", "Ann 1,Ann 2"})
  void keepsOtherNamesApart(String one, String other) {
    assertThat(Names.lookAlike(one, other)).isFalse();
  }
}
