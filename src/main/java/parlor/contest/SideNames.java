package parlor.contest;

import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import parlor.base.Names;
import parlor.bots.handin.HandIn;
import parlor.process.LineReader;

/** Gives each of a contest's bots a name of its own. */
final class SideNames {
  private static final int MAX_LENGTH = 80;

  private SideNames() {}

  /**
   * A hand-in is named after its file, and namesakes by as much of their paths as tells them apart.
   */
  static List<String> of(List<Side> sides) {
    List<String> names =
        sides.stream()
            .map(
                side ->
                    side.kind() == Side.Kind.FILE ? HandIn.at(side.path()).name() : side.typed())
            .toList();
    names = unless(names, sides, side -> HandIn.at(side.path()).fileName());
    names = unless(names, sides, side -> side.path().normalize().toString());
    return Names.toldApart(
        names.stream()
            .map(
                name ->
                    StringUtils.abbreviateMiddle(
                        LineReader.printable(name.isBlank() ? "?" : name), "...", MAX_LENGTH))
            .toList());
  }

  private static List<String> unless(
      List<String> names, List<Side> sides, Function<Side, String> longer) {
    return IntStream.range(0, names.size())
        .mapToObj(
            at ->
                sides.get(at).kind() == Side.Kind.FILE
                        && Collections.frequency(names, names.get(at)) > 1
                    ? longer.apply(sides.get(at))
                    : names.get(at))
        .toList();
  }
}
