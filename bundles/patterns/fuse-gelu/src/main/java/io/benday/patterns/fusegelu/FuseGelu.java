package io.benday.patterns.fusegelu;

import static io.benday.pass.Matcher.any;
import static io.benday.pass.Matcher.exactly;
import static io.benday.pass.Matcher.near;
import static io.benday.pass.Matcher.oneOf;
import static io.benday.pass.Matcher.op;

import io.benday.ir.Value;
import io.benday.op.NodeDraft;
import io.benday.pass.Match;
import io.benday.pass.Matcher;
import io.benday.pass.Outcome;
import io.benday.pass.Patch;
import io.benday.pass.Pattern;
import io.benday.pass.PatternLevel;
import org.osgi.service.component.annotations.Component;

/**
 * Finds x / 2 * (1 + erf(x / sqrt 2)) and its tanh approximation, however the products are grouped
 * and whether powers are written with Pow or Mul, and makes them one Gelu.
 */
@Component(service = Pattern.class)
public final class FuseGelu implements Pattern {
  private static final Matcher X = any().where(value -> value.dataType().isFloating());

  private static final Matcher ERF =
      op("Erf").fedBy(oneOf(op("Div").fedBy(X, near(Math.sqrt(2))), mul(X, near(Math.sqrt(0.5)))));

  private static final Matcher SLOPE = near(Math.sqrt(2 / Math.PI));
  private static final Matcher BEND = near(0.044715);
  private static final Matcher SQUARE = oneOf(op("Pow").fedBy(X, exactly(2)), mul(X, X));
  private static final Matcher CUBE = oneOf(op("Pow").fedBy(X, exactly(3)), mul(X, SQUARE));
  private static final Matcher BENT_SQUARE = oneOf(mul(BEND, SQUARE), mul(mul(BEND, X), X));
  private static final Matcher BENT_CUBE = oneOf(mul(BEND, CUBE), mul(BENT_SQUARE, X));

  /** The argument is slope * (x + bend * x^3), or slope * x * (1 + bend * x^2). */
  private static final Matcher TANH =
      op("Tanh")
          .fedBy(
              oneOf(
                  mul(SLOPE, add(X, BENT_CUBE)), product(SLOPE, X, add(exactly(1), BENT_SQUARE))));

  private static final Matcher GELU = product(exactly(0.5), X, add(exactly(1), oneOf(ERF, TANH)));

  @Override
  public PatternLevel level() {
    return PatternLevel.DEFAULT;
  }

  @Override
  public Matcher root() {
    return GELU;
  }

  @Override
  public Outcome rewrite(Match match, Patch patch) {
    Value x = match.value(X);
    if (!match.isSelfContained()) {
      return Outcome.declined("a step of it is needed elsewhere");
    }
    if (match.scalarsAddAxesTo(x)) {
      return Outcome.declined("a constant adds axes to the result");
    }
    NodeDraft gelu = patch.op("Gelu", x);
    return patch.replace(
        match.value(GELU), (match.has(TANH) ? gelu.with("approximate", "tanh") : gelu).output());
  }

  private static Matcher add(Matcher one, Matcher other) {
    return op("Add").fedByInAnyOrder(one, other);
  }

  private static Matcher mul(Matcher one, Matcher other) {
    return op("Mul").fedByInAnyOrder(one, other);
  }

  private static Matcher product(Matcher a, Matcher b, Matcher c) {
    return oneOf(mul(mul(a, b), c), mul(mul(a, c), b), mul(mul(b, c), a));
  }
}
