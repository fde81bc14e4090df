package parlor.game;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import parlor.base.Code;
import parlor.base.Json;
import parlor.base.Refusal;

/** The notation that fits any game: a move is its number in the list of options, or its words. */
final class NumberedOptions implements Notation {
  private static final int MAX_LISTED = 1_000;
  private static final int WIDTH = 76;
  private static final Pattern NUMBER = Pattern.compile("([0-9]{1,9})[.)]?");

  private static List<ObjectNode> listed(Position<?> position, int seat) {
    return position.options(seat).limit(MAX_LISTED).toList();
  }

  private static String words(ObjectNode action) {
    return action.valueStream().map(Json::inWords).collect(Collectors.joining(" "));
  }

  @Override
  public Optional<ObjectNode> read(String typed, Position<?> position, int seat) {
    List<ObjectNode> options = listed(position, seat);
    Matcher number = NUMBER.matcher(typed);
    if (!number.matches()) {
      List<ObjectNode> named =
          options.stream().filter(option -> words(option).equalsIgnoreCase(typed)).toList();
      return named.size() == 1 ? Optional.of(named.get(0)) : Optional.empty();
    }
    int chosen = Integer.parseInt(number.group(1));
    if (chosen < 1 || chosen > options.size()) {
      throw new Refusal(
          Code.INVALID_MOVE,
          "No option has the number " + chosen + ". They go from 1 to " + options.size() + ".");
    }
    return Optional.of(options.get(chosen - 1));
  }

  @Override
  public List<String> prompt(Position<?> position, int seat) {
    List<String> cells = new ArrayList<>();
    for (ObjectNode option : listed(position, seat)) {
      cells.add(
          StringUtils.abbreviate("%3d) %s".formatted(cells.size() + 1, words(option)), WIDTH));
    }
    int cellWidth = cells.stream().mapToInt(String::length).max().orElse(0) + 1;
    int columns = Math.max(1, WIDTH / cellWidth);
    List<String> lines = new ArrayList<>(List.of("Type the number in front of your move:"));
    for (int first = 0; first < cells.size(); first += columns) {
      lines.add(
          cells.subList(first, Math.min(cells.size(), first + columns)).stream()
              .map(cell -> StringUtils.rightPad(cell, cellWidth))
              .collect(Collectors.joining())
              .stripTrailing());
    }
    return lines;
  }

  @Override
  public boolean mayBeTypedAhead() {
    return false;
  }
}
