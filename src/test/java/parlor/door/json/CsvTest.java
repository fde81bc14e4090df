package parlor.door.json;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import parlor.base.Json;

/** Which names a spreadsheet would change. */
class CsvTest {
  @ParameterizedTest
  @ValueSource(
      strings = {"-A1", "007", "1E5", "3-4", "Jan 2", "april2", "4-May", "8 a", "3 PM", "True"})
  void aNameThatWouldBeReadAsAValueStaysText(String name) {
    assertThat(cellOf(name)).isEqualTo("'" + name);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Jan", "May", "Jana 2", "Mark 2", "42", "8b", "Truett", "李雷"})
  void anyOtherIsWrittenAsItIs(String name) {
    assertThat(cellOf(name)).isEqualTo(name);
  }

  private static String cellOf(String name) {
    ArrayNode standings = Json.array();
    standings.addObject().put("rank", 1).put("player", name);
    return Csv.text(List.of("rank", "player"), standings.valueStream())
        .lines()
        .toList()
        .get(1)
        .split(",", -1)[1];
  }
}
