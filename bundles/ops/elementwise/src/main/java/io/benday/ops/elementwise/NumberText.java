package io.benday.ops.elementwise;

import io.benday.error.InvalidInputException;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;

/** Numbers as the strings of a cast: plain or scientific notation, and NaN, INF and -INF. */
final class NumberText {
  private static final int LEAST_PLAIN_EXPONENT = -4;
  private static final int MOST_PLAIN_EXPONENT = 15;

  private NumberText() {}

  static void format(Tensor numbers, Tensor strings) {
    boolean isBool = numbers.dataType() == DataType.BOOL;
    for (long i = 0; i < numbers.size(); i++) {
      strings.setString(
          i, isBool ? Long.toString(numbers.getLong(i)) : respelled(numbers.format(i)));
    }
  }

  /** Java turns to exponents sooner than C and NumPy do, and writes them differently. */
  private static String respelled(String text) {
    int mark = text.indexOf('E');
    if (mark < 0) {
      return text.replace("Infinity", "INF");
    }
    int exponent = Integer.parseInt(text.substring(mark + 1));
    if (exponent < LEAST_PLAIN_EXPONENT || exponent > MOST_PLAIN_EXPONENT) {
      String digits = new BigDecimal(text.substring(0, mark)).stripTrailingZeros().toPlainString();
      return String.format(Locale.ROOT, "%se%+03d", digits, exponent);
    }
    String plain = new BigDecimal(text).stripTrailingZeros().toPlainString();
    return plain.contains(".") ? plain : plain + ".0";
  }

  static void parse(Tensor strings, Tensor numbers) {
    for (long i = 0; i < strings.size(); i++) {
      String text = strings.getString(i).strip();
      try {
        if (numbers.dataType().isInteger() && isWhole(text)) {
          numbers.setLong(i, new BigInteger(text).longValue());
        } else {
          numbers.setDouble(i, parseDouble(text));
        }
      } catch (NumberFormatException e) {
        throw new InvalidInputException(
            "the string '%s' cannot be cast to %s".formatted(text, numbers.dataType()), e);
      }
    }
  }

  private static boolean isWhole(String text) {
    return text.chars().allMatch(c -> c == '-' || c == '+' || Character.isDigit(c));
  }

  private static double parseDouble(String text) {
    return switch (text.toUpperCase(Locale.ROOT)) {
      case "NAN" -> Double.NaN;
      case "INF", "+INF" -> Double.POSITIVE_INFINITY;
      case "-INF" -> Double.NEGATIVE_INFINITY;
      default -> Double.parseDouble(text);
    };
  }
}
