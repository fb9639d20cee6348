package io.benday.ops.text;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import io.benday.error.InvalidModelException;
import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.ValueType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/**
 * Splits each string into tokens: the longest matches of {@code tokenexp}, or what lies between
 * {@code separators}. One empty separator gives each character.
 */
@Component(service = OpDefinition.class)
public final class Tokenizer implements OpDefinition, PlainKernel {
  private static final String START_OF_TEXT = "\2";
  private static final String END_OF_TEXT = "\3";

  @Override
  public OpId id() {
    return new OpId("com.microsoft", "Tokenizer", 1);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(Pieces.type(operands));
  }

  @Override
  public void evaluate(Invocation call) {
    Rules rules = call.prepared(Rules.class, Rules::new);
    call.setOutput(
        0, new Pieces(call, rules::tokens).padded(call.attributes().getString("pad_value")));
  }

  private static final class Rules {
    private final boolean marks;
    private final long shortest;
    private final Optional<Pattern> token;
    private final List<Pattern> separators;

    Rules(Attributes attributes) {
      marks = attributes.getFlag("mark", false);
      shortest = Math.max(1, attributes.getInt("mincharnum", 1));
      List<String> given =
          attributes.has("separators") ? attributes.getStrings("separators") : List.of();
      String expression = attributes.getString("tokenexp", "");
      if (given.isEmpty() == expression.isEmpty()) {
        throw new InvalidModelException(
            "exactly one of the attributes 'separators' and 'tokenexp' must be given");
      }
      boolean characters = given.equals(List.of(""));
      token =
          given.isEmpty() || characters
              ? Optional.of(longest("tokenexp", characters ? "(?s)." : expression))
              : Optional.empty();
      separators = given.stream().map(separator -> longest("separators", separator)).toList();
    }

    private static Pattern longest(String attribute, String expression) {
      return Regex.compile(attribute, expression, Pattern.LONGEST_MATCH);
    }

    List<String> tokens(String text) {
      List<String> tokens =
          new ArrayList<>(token.map(it -> matches(it, text)).orElseGet(() -> separated(text)));
      if (marks) {
        tokens.addFirst(START_OF_TEXT);
        tokens.add(END_OF_TEXT);
      }
      return tokens;
    }

    private List<String> matches(Pattern pattern, String text) {
      List<String> tokens = new ArrayList<>();
      Matcher matcher = pattern.matcher(text);
      int from = 0;
      while (from < text.length() && matcher.find(from) && matcher.start() < text.length()) {
        if (isLongEnough(matcher.group())) {
          tokens.add(matcher.group());
          from = matcher.end();
        } else {
          from = text.offsetByCodePoints(matcher.start(), 1);
        }
      }
      return tokens;
    }

    /** Each separator splits what the ones before it have left. */
    private List<String> separated(String text) {
      List<String> tokens = List.of(text);
      for (Pattern separator : separators) {
        tokens =
            tokens.stream()
                .flatMap(piece -> Arrays.stream(separator.split(piece)))
                .filter(this::isLongEnough)
                .toList();
      }
      return tokens;
    }

    private boolean isLongEnough(String piece) {
      return piece.codePointCount(0, piece.length()) >= shortest;
    }
  }
}
