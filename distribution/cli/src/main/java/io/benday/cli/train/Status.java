package io.benday.cli.train;

import io.benday.cli.terminal.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * A moment of a run, as one line.
 *
 * @param done the share of the epoch that is done
 * @param secondsLeft until the last epoch ends
 */
record Status(
    int epoch, int epochs, double done, double loss, double rowsPerSecond, double secondsLeft) {
  private static final int NARROWEST_BAR = 5;
  private static final int WIDEST_BAR = 30;
  private static final String GAP = "  ";

  String line() {
    return String.join(GAP, parts());
  }

  /** Returns a line with a bar, or with whatever of it fits without reaching the last column. */
  String bar(int columns) {
    int room = columns - 1;
    List<String> parts = parts();
    int width = Math.min(WIDEST_BAR, room - line().length() - GAP.length() - "[]".length());
    if (width >= NARROWEST_BAR) {
      int full = (int) (done * width);
      parts.add(1, "[" + "#".repeat(full) + "-".repeat(width - full) + "]");
    }
    while (parts.size() > 2 && String.join(GAP, parts).length() > room) {
      // The speed goes first, and then the time that is left.
      parts.remove(Math.min(3, parts.size() - 1));
    }
    String text = String.join(GAP, parts);
    return text.substring(0, Math.clamp(room, 0, text.length()));
  }

  private List<String> parts() {
    return new ArrayList<>(
        List.of(
            "epoch " + epoch + "/" + epochs,
            String.format(Locale.ROOT, "%2d%%", (int) (done * 100)),
            String.format(Locale.ROOT, "loss %.4g", loss),
            String.format(Locale.ROOT, rowsPerSecond < 10 ? "%.2f" : "%,.0f", rowsPerSecond)
                + " rows/s",
            Units.clock(secondsLeft) + " left"));
  }
}
