package io.benday.cli.train;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;

/** A line chart as SVG, whose colours come from the page's style sheet. */
record Chart(String title, String across, List<Line> lines) {
  private static final int WIDTH = 520;
  private static final int HEIGHT = 280;
  private static final int LEFT = 64;
  private static final int RIGHT = WIDTH - 24;
  private static final int TOP = 12;
  private static final int BOTTOM = HEIGHT - 44;

  /** A line of more points than this goes without dots. */
  private static final int MOST_DOTS = 40;

  record Dot(double x, double y) {}

  /** The name is also the line's class in the style sheet. */
  record Line(String name, List<Dot> dots) {
    Line {
      dots = dots.stream().filter(dot -> Double.isFinite(dot.y())).toList();
    }
  }

  /** A range of round numbers, from {@code first} to {@code last} times the step. */
  private record Axis(long first, long last, double step) {
    static Axis over(DoubleSummaryStatistics values, double leastStep) {
      double size = Math.max(Math.abs(values.getMin()), Math.abs(values.getMax()));
      double span = values.getMax() - values.getMin();
      double rough = Math.max(leastStep, (span > size * 1e-5 ? span : size == 0 ? 1 : size) / 6);
      double power = Math.pow(10, Math.floor(Math.log10(rough)));
      double ratio = rough / power;
      double step = power * (ratio <= 1 ? 1 : ratio <= 2 ? 2 : ratio <= 5 ? 5 : 10);
      long first = (long) Math.floor(values.getMin() / step + 1e-9);
      long last = (long) Math.ceil(values.getMax() / step - 1e-9);
      return first == last ? new Axis(first - 1, last + 1, step) : new Axis(first, last, step);
    }

    double place(double value, int from, int to) {
      return from + (value / step - (double) first) / (double) (last - first) * (to - from);
    }

    List<Double> ticks() {
      List<Double> ticks = new ArrayList<>();
      for (long tick = first; tick <= last; tick++) {
        ticks.add((double) tick * step);
      }
      return ticks;
    }
  }

  /** Returns a figure, or nothing if there is no point to draw. */
  String toHtml() {
    List<Line> drawn = lines.stream().filter(line -> !line.dots().isEmpty()).toList();
    List<Dot> all = drawn.stream().flatMap(line -> line.dots().stream()).toList();
    if (all.isEmpty()) {
      return "";
    }
    Axis x = Axis.over(all.stream().mapToDouble(Dot::x).summaryStatistics(), 1);
    Axis y = Axis.over(all.stream().mapToDouble(Dot::y).summaryStatistics(), 0);
    StringBuilder html = new StringBuilder("<figure><figcaption><b>" + title + "</b>");
    if (drawn.size() > 1) {
      drawn.forEach(line -> html.append(format("<span class='%1$s'>%1$s</span>", line.name())));
    }
    html.append(
        format(
            "</figcaption><svg viewBox='0 0 %d %d' role='img' aria-label='%s by %s'>",
            WIDTH, HEIGHT, title, across));
    drawAxes(x, y, html);
    drawn.forEach(line -> draw(line, x, y, html));
    return html.append("</svg></figure>\n").toString();
  }

  private void drawAxes(Axis x, Axis y, StringBuilder html) {
    for (double tick : y.ticks()) {
      double at = y.place(tick, BOTTOM, TOP);
      html.append(format("<path class='grid' d='M%d %.1fH%d'/>", LEFT, at, RIGHT));
      html.append(text(LEFT - 8, at + 4, "end", label(tick)));
    }
    for (double tick : x.ticks()) {
      html.append(text(x.place(tick, LEFT, RIGHT), BOTTOM + 18, "middle", label(tick)));
    }
    html.append(text((LEFT + RIGHT) / 2.0, HEIGHT - 6, "middle", across));
  }

  private static void draw(Line line, Axis x, Axis y, StringBuilder html) {
    StringBuilder points = new StringBuilder();
    html.append("<g class='").append(line.name()).append("'>");
    for (Dot dot : line.dots()) {
      double left = x.place(dot.x(), LEFT, RIGHT);
      double top = y.place(dot.y(), BOTTOM, TOP);
      points.append(format("%.1f,%.1f ", left, top));
      if (line.dots().size() <= MOST_DOTS) {
        html.append(format("<circle cx='%.1f' cy='%.1f' r='3'/>", left, top));
      }
    }
    html.append("<polyline points='").append(points).append("'/></g>");
  }

  private static String text(double x, double y, String anchor, String words) {
    return format("<text x='%.1f' y='%.1f' text-anchor='%s'>%s</text>", x, y, anchor, words);
  }

  private static String label(double tick) {
    BigDecimal round = new BigDecimal(tick, new MathContext(7)).stripTrailingZeros();
    String plain = round.toPlainString();
    return plain.length() <= 8 ? plain : round.toString();
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }
}
