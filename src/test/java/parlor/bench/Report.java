package parlor.bench;

import java.io.PrintStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Predicate;

/** One workload's figures, each with a value for every round. A target is judged by the median. */
final class Report {
  /** One row of the table. */
  static final class Figure {
    private final List<Double> values = new ArrayList<>();
    private String target = "";
    private Predicate<Double> meets = value -> true;

    void atMost(double limit) {
      target = "≤ " + round(limit);
      meets = value -> value <= limit;
    }

    void atLeast(double limit) {
      target = "≥ " + round(limit);
      meets = value -> value >= limit;
    }

    private boolean isMet() {
      return meets.test(median(values));
    }

    private String cells() {
      String range = round(Collections.min(values)) + " to " + round(Collections.max(values));
      String verdict = target.isEmpty() ? "" : target + (isMet() ? ": met" : ": MISSED");
      return round(median(values)) + " | " + (values.size() > 1 ? range : "") + " | " + verdict;
    }
  }

  private final Map<String, Figure> figures = new LinkedHashMap<>();

  /** The name ends with the unit. */
  Figure add(String name, double value) {
    Figure figure = figures.computeIfAbsent(name, unused -> new Figure());
    figure.values.add(value);
    return figure;
  }

  /** Adds the mean time of requests that are made one after another, and gives the last answer. */
  String time(String name, int count, IntFunction<String> request) {
    long start = System.nanoTime();
    String last = "";
    for (int at = 0; at < count; at++) {
      last = request.apply(at);
    }
    add(name + " (ms)", (System.nanoTime() - start) / 1e6 / count);
    return last;
  }

  boolean meetsEveryTarget() {
    return figures.values().stream().allMatch(Figure::isMet);
  }

  /** As a Markdown table, if there is any figure. */
  void print(PrintStream out) {
    if (figures.isEmpty()) {
      return;
    }
    out.println("| Figure | Median | Range | Target |\n|---|--:|--:|---|");
    figures.forEach((name, figure) -> out.println("| " + name + " | " + figure.cells() + " |"));
  }

  static double median(List<Double> values) {
    List<Double> sorted = values.stream().sorted().toList();
    return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
  }

  static String round(double value) {
    return new BigDecimal(value).round(new MathContext(3)).stripTrailingZeros().toPlainString();
  }

  static String count(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }
}
