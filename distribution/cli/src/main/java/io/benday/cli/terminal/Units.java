package io.benday.cli.terminal;

import java.util.Locale;

/** Quantities as people read them, the same in every locale. */
public final class Units {
  private static final String[] BYTE_UNITS = {"B", "KiB", "MiB", "GiB", "TiB"};

  private Units() {}

  public static String bytes(long count) {
    double scaled = (double) count;
    int unit = 0;
    for (; scaled >= 1024 && unit < BYTE_UNITS.length - 1; unit++) {
      scaled /= 1024;
    }
    return decimal(scaled, unit == 0 ? 0 : 1) + " " + BYTE_UNITS[unit];
  }

  public static double millis(long nanos) {
    return nanos / 1e6;
  }

  public static String duration(long nanos) {
    return decimal(millis(nanos), nanos < 100_000 ? 4 : 3) + " ms";
  }

  /** Returns a time such as {@code 0:07} or {@code 2:05:30}. */
  public static String clock(double seconds) {
    long whole = (long) Math.ceil(seconds);
    return whole < 3600
        ? String.format(Locale.ROOT, "%d:%02d", whole / 60, whole % 60)
        : String.format(Locale.ROOT, "%d:%02d:%02d", whole / 3600, whole / 60 % 60, whole % 60);
  }

  public static String decimal(double value, int places) {
    return String.format(Locale.ROOT, "%." + places + "f", value);
  }

  public static String percent(long part, long whole) {
    return decimal(100.0 * part / Math.max(1, whole), 1) + "%";
  }

  public static String significant(double value) {
    return String.format(Locale.ROOT, "%.6g", value);
  }

  /** Returns a name from a model without what a terminal would take for a command. */
  public static String printable(String name) {
    return name.replaceAll("\\p{Cc}", "?");
  }

  /** Returns words such as {@code 1 row} or {@code 1,024 rows}. */
  public static String count(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }
}
