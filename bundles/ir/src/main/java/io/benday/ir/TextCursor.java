package io.benday.ir;

import io.benday.error.InvalidModelException;
import io.benday.error.UnsupportedModelException;
import io.benday.io.Limit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the tokens of the text form. It passes over spaces and comments, but not line ends. */
final class TextCursor {
  /** A name that needs no quotes. */
  static final Pattern WORD = Pattern.compile("[A-Za-z_/][A-Za-z0-9_./]*");

  private static final Pattern NUMBER =
      Pattern.compile("-?(\\d+(\\.\\d*)?([eE][-+]?\\d+)?|Infinity\\b)|NaN\\b");
  private static final Pattern ESCAPE = Pattern.compile("\\\\([\"\\\\n]|u\\p{XDigit}{4})");

  private final String text;
  private int position;
  private int depth;

  TextCursor(String text) {
    this.text = text;
  }

  /** Returns where the next token starts. */
  int position() {
    while (position < text.length() && " \t\r".indexOf(text.charAt(position)) >= 0) {
      position++;
    }
    if (text.startsWith("#", position)) {
      int lineEnd = text.indexOf('\n', position);
      position = lineEnd < 0 ? text.length() : lineEnd;
    }
    return position;
  }

  void rewind(int earlier) {
    position = earlier;
  }

  boolean atEnd() {
    return position() == text.length();
  }

  boolean sees(String symbol) {
    return text.startsWith(symbol, position());
  }

  boolean seesNumber() {
    return next(NUMBER).lookingAt();
  }

  boolean take(String symbol) {
    boolean seen = sees(symbol);
    position += seen ? symbol.length() : 0;
    return seen;
  }

  /** Takes a whole unquoted word, never the start of a longer one. */
  boolean takeWord(String word) {
    Matcher next = next(WORD);
    return next.lookingAt() && next.group().equals(word) && take(word);
  }

  void expect(String symbol) {
    if (!take(symbol)) {
      throw expected("'" + symbol + "'");
    }
  }

  /** Reads a word or a quoted string. */
  String name() {
    return sees("\"") ? string() : token(WORD, "a name");
  }

  String number() {
    return token(NUMBER, "a number");
  }

  /** Reads a number, and blames it if the parser throws {@link IllegalArgumentException}. */
  <T> T number(String kind, Function<String, T> parser) {
    int start = position();
    String number = number();
    try {
      return parser.apply(number);
    } catch (IllegalArgumentException _) {
      throw errorAt(start, number + " is not " + kind);
    }
  }

  int integer() {
    return number("a small whole number", Integer::valueOf);
  }

  String string() {
    expect("\"");
    StringBuilder string = new StringBuilder();
    while (!text.startsWith("\"", position)) {
      if (position == text.length() || text.charAt(position) == '\n') {
        throw errorAt(position, "the string has no closing quote");
      }
      string.append(text.charAt(position) == '\\' ? escaped() : text.charAt(position++));
    }
    position++;
    return string.toString();
  }

  /** Reads items parted by commas, and the closing symbol. */
  <T> List<T> listUntil(String close, Supplier<T> item) {
    List<T> items = new ArrayList<>();
    while (!take(close)) {
      if (!items.isEmpty() && !take(",")) {
        throw expected("',' or '" + close + "'");
      }
      items.add(item.get());
    }
    return items;
  }

  /** Reads a subgraph or a type that lies inside another. */
  <T> T nested(Supplier<T> part) {
    require(Limit.NESTING, ++depth, "the depth of nesting");
    T read = part.get();
    depth--;
    return read;
  }

  /** Refuses an amount above a limit, with the line and column. */
  void require(Limit limit, long amount, String what) {
    try {
      limit.require(amount, what);
    } catch (UnsupportedModelException e) {
      throw e.at(place(position));
    }
  }

  InvalidModelException expected(String what) {
    Matcher word = next(WORD);
    if (atEnd() || sees("\n")) {
      return errorAt(position, "expected " + what + ", but the line ends");
    }
    String found = word.lookingAt() ? word.group() : text.substring(position, position + 1);
    return errorAt(position, "expected " + what + ", but found '" + found + "'");
  }

  InvalidModelException errorAt(int at, String problem) {
    return new InvalidModelException(place(at) + ": " + problem);
  }

  private String place(int at) {
    long line = 1 + text.chars().limit(at).filter(letter -> letter == '\n').count();
    int column = at - text.lastIndexOf('\n', at - 1);
    return "line " + line + ", column " + column;
  }

  private char escaped() {
    Matcher escape = ESCAPE.matcher(text).region(position, text.length());
    if (!escape.lookingAt()) {
      throw errorAt(position, "after a backslash comes a quote, a backslash, n or uXXXX");
    }
    position = escape.end();
    String code = escape.group(1);
    return switch (code.charAt(0)) {
      case 'n' -> '\n';
      case 'u' -> (char) Integer.parseInt(code.substring(1), 16);
      default -> code.charAt(0);
    };
  }

  private String token(Pattern form, String what) {
    Matcher token = next(form);
    if (!token.lookingAt()) {
      throw expected(what);
    }
    position = token.end();
    return token.group();
  }

  private Matcher next(Pattern form) {
    return form.matcher(text).region(position(), text.length());
  }

  boolean flag() {
    boolean value = takeWord("true");
    if (!value && !takeWord("false")) {
      throw expected("true or false");
    }
    return value;
  }
}
