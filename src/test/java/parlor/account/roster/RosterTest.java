package parlor.account.roster;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import parlor.base.Refusal;

class RosterTest {
  private static List<String> read(String csv) {
    Roster roster = Roster.read(csv);
    roster.faults().requireNone();
    return roster.entries().stream()
        .map(
            one ->
                one.name()
                    + "|"
                    + one.member().email()
                    + "|"
                    + one.member().group()
                    + "|"
                    + one.member().role().word())
        .toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "name,email,group,role\nZoë O'Neil,zoe@example.org,7b,organiser",
        "\ufeff\"NAME\";\"E-Mail\";Group;Role\r\n\r\n;;;\r\n Zoë\u00a0 O'Neil ;Zoe@Example.org; 7b ;Organizer\r\n;;;\r\n",
        "sep=;\nClass list, autumn\nName;Chess club\n\nrole;group;Email address;Surname;First name\nTeacher;7b;zoe@example.org;O'Neil;Zoë",
        "ID\tStudent\tmail\tSection\tRole\t\r\t  Points Possible\t\t\t\t\r4\tO'Neil, Zoë\tzoe@example.org\t7b\tinstructor\t\r",
        "first_name,name,email,groups,role\nZoë,O'Neil,zoe@example.org,7b,organiser",
        "first_name,name,email,groups,role\nZoë,Zoë O'Neil,zoe@example.org,7b,organiser,,",
        "name,last name,email,group,role\nname,last name,email,group,role\nZoë,O'Neil,zoe@example.org,7b,organiser",
        "name, note, email, group, role\n\"O'Neil, Zoë\", \"two\nlines\", zoe@example.org, 7b, organiser"
      })
  void aFileIsReadAsSpreadsheetsAndCourseSystemsSaveIt(String csv) {
    assertThat(read(csv)).containsExactly("Zoë O'Neil|zoe@example.org|7b|organiser");
  }

  @Test
  void aNameIsEnough() {
    assertThat(read("Name\n----\nAda\n\"Sam Roe, Jr.\"\nStudent\n"))
        .containsExactly(
            "Ada|null|null|player", "Sam Roe Jr.|null|null|player", "Student|null|null|player");
  }

  static Stream<Arguments> faults() {
    return Stream.of(
        arguments("", "No row is a header"),
        arguments("Ada\nBen", "No row is a header"),
        arguments("title\nname\n\n", "header in row 2, and nobody"),
        arguments("name,email\n\nAda,ada\n", "Row 3: \"ada\" is not one email"),
        arguments("name,email\n,ada@example.org", "Row 2: A name has 1 to 40"),
        arguments("name,role\nAda,admin", "Row 2: The role must be"),
        arguments("name\nLovelace, Ada", "Row 2: It has more cells"),
        arguments("name,email,Email\nAda", "Row 1: Two columns"),
        arguments("name\nAda\n\"Ben\nCy\n", "Row 3: A quote opens"),
        arguments(
            "name,group\nAda,\u001b[2J",
            "Row 2: A group's name is one line of up to 80 characters, not \"?[2J\""),
        arguments(
            new String("name\nZoë".getBytes(ISO_8859_1), UTF_8),
            "Row 2: \"Zo\ufffd\" is not UTF-8"),
        arguments(new String("name\nAda".getBytes(UTF_16), UTF_8), "CSV UTF-8"),
        arguments("name\n" + "a=\n".repeat(25), "5 more rows"),
        arguments("name\n" + "Ada\n".repeat(Roster.MAX_PEOPLE + 1), "5000 people"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("faults")
  void aFaultIsNamedWithItsRow(String csv, String message) {
    assertThatThrownBy(() -> read(csv)).isInstanceOf(Refusal.class).hasMessageContaining(message);
  }
}
