package io.benday.data;

import io.benday.error.InvalidInputException;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the numbers of one CSV file, with a decimal point or a decimal comma, and notices when the
 * file as a whole leaves open which of the two it uses.
 */
final class Numerals {
  private static final Pattern DECIMAL =
      Pattern.compile("[+-]?([0-9]++[.,]?[0-9]*+|[.,][0-9]++)([eE][+-]?[0-9]++)?");
  private static final Pattern MAYBE_THOUSANDS =
      Pattern.compile("[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}");

  /** How one of the two marks has been used so far. */
  private static final class Mark {
    @Nullable String firstUse;
    boolean surelyDecimal;

    void note(String cell, long line) {
      if (firstUse == null) {
        firstUse = "'" + cell + "' on line " + line;
      }
      surelyDecimal = surelyDecimal || !MAYBE_THOUSANDS.matcher(cell).matches();
    }

    boolean isInDoubt() {
      return firstUse != null && !surelyDecimal;
    }
  }

  private final Mark point = new Mark();
  private final Mark comma = new Mark();

  static boolean isNumber(String cell) {
    return parse(cell) != null;
  }

  /** Returns a {@link Long} for an integer, a {@link Double} for another number, or else null. */
  @Nullable Number read(String cell, long line) {
    Number number = parse(cell);
    if (number instanceof Double && cell.contains(".")) {
      point.note(cell, line);
    } else if (number instanceof Double && cell.contains(",")) {
      comma.note(cell, line);
    }
    return number;
  }

  /** Takes the file's separator: semicolons come from places where a point may group thousands. */
  void requireUnambiguous(char separator) {
    if (point.firstUse != null && comma.firstUse != null) {
      throw new InvalidInputException(
          "%s has a point and %s a comma; use one decimal mark, and no thousands separators"
              .formatted(point.firstUse, comma.firstUse));
    }
    if (comma.isInDoubt() || (separator == ';' && point.isInDoubt())) {
      throw new InvalidInputException(
          ("%s could be a fraction or thousands; save the file with commas between cells, decimal"
                  + " points and no thousands separators")
              .formatted(comma.isInDoubt() ? comma.firstUse : point.firstUse));
    }
  }

  private static @Nullable Number parse(String cell) {
    String text = cell.replace('\u2212', '-');
    if (isInteger(text)) {
      try {
        return Long.valueOf(text);
      } catch (NumberFormatException _) {
        return Double.valueOf(text);
      }
    }
    if (DECIMAL.matcher(text).matches()) {
      return Double.valueOf(text.replace(',', '.'));
    }
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true" -> Long.valueOf(1);
      case "false" -> Long.valueOf(0);
      case "nan" -> Double.valueOf(Double.NaN);
      case "inf", "+inf", "infinity" -> Double.valueOf(Double.POSITIVE_INFINITY);
      case "-inf", "-infinity" -> Double.valueOf(Double.NEGATIVE_INFINITY);
      default -> null;
    };
  }

  private static boolean isInteger(String text) {
    int start = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
    for (int at = start; at < text.length(); at++) {
      if (text.charAt(at) < '0' || text.charAt(at) > '9') {
        return false;
      }
    }
    return text.length() > start;
  }
}
