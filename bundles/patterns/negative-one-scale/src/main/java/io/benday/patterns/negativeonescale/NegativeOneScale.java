package io.benday.patterns.negativeonescale;

import static io.benday.pass.Matcher.any;
import static io.benday.pass.Matcher.exactly;
import static io.benday.pass.Matcher.oneOf;
import static io.benday.pass.Matcher.op;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.pass.Match;
import io.benday.pass.Matcher;
import io.benday.pass.Outcome;
import io.benday.pass.Patch;
import io.benday.pass.Pattern;
import io.benday.pass.PatternLevel;
import org.osgi.service.component.annotations.Component;

/** Scaling floats by -1 becomes Neg. */
@Component(service = Pattern.class)
public final class NegativeOneScale implements Pattern {
  private static final Matcher X = any().where(value -> value.dataType().isFloating());
  private static final Matcher SCALE = op(OpId.graphcore("Scale")).fedBy(X);
  private static final Matcher PRODUCT = op("Mul").fedByInAnyOrder(X, exactly(-1));

  /** Not minimal, since Neg flips the sign bit of a NaN too. */
  @Override
  public PatternLevel level() {
    return PatternLevel.DEFAULT;
  }

  @Override
  public Matcher root() {
    return oneOf(SCALE, PRODUCT);
  }

  @Override
  public Outcome rewrite(Match match, Patch patch) {
    Value x = match.value(X);
    if (match.has(SCALE) && match.root().attributes().getFloat("scale", 1) != -1) {
      return Outcome.declined("the scale is not -1");
    }
    if (match.scalarsAddAxesTo(x)) {
      return Outcome.declined("the factor adds axes to the result");
    }
    return patch.replace(match.root().output(0), patch.apply("Neg", x));
  }
}
