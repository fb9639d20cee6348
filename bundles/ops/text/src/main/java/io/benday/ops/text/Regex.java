package io.benday.ops.text;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import io.benday.error.InvalidModelException;

/** Compiles expressions in RE2's syntax, whose matching takes time in step with the text. */
final class Regex {
  private Regex() {}

  static Pattern compile(String attribute, String expression, int flags) {
    try {
      return Pattern.compile(expression, flags);
    } catch (PatternSyntaxException e) {
      throw new InvalidModelException(
          "attribute '%s' holds '%s', which is no RE2 expression: %s"
              .formatted(attribute, expression, e.getDescription()),
          e);
    }
  }
}
