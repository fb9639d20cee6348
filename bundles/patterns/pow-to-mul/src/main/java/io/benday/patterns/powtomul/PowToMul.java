package io.benday.patterns.powtomul;

import static io.benday.pass.Matcher.any;
import static io.benday.pass.Matcher.exactly;
import static io.benday.pass.Matcher.oneOf;
import static io.benday.pass.Matcher.op;

import io.benday.ir.Value;
import io.benday.pass.Match;
import io.benday.pass.Matcher;
import io.benday.pass.Outcome;
import io.benday.pass.Patch;
import io.benday.pass.Pattern;
import io.benday.pass.PatternLevel;
import org.osgi.service.component.annotations.Component;

/** A square, cube or fourth power of floats becomes products, which are far cheaper than Pow. */
@Component(service = Pattern.class)
public final class PowToMul implements Pattern {
  private static final Matcher BASE = any().where(value -> value.dataType().isFloating());
  private static final Matcher EXPONENT = oneOf(exactly(2), exactly(3), exactly(4));
  private static final Matcher POWER = op("Pow").fedBy(BASE, EXPONENT);

  @Override
  public PatternLevel level() {
    return PatternLevel.DEFAULT;
  }

  @Override
  public Matcher root() {
    return POWER;
  }

  @Override
  public Outcome rewrite(Match match, Patch patch) {
    Value x = match.value(BASE);
    if (match.scalarsAddAxesTo(x)) {
      return Outcome.declined("the exponent adds axes to the result");
    }
    Value square = patch.mul(x, x);
    long exponent = match.constant(EXPONENT).getLong(0);
    Value power = exponent == 2 ? square : patch.mul(square, exponent == 3 ? x : square);
    return patch.replace(match.value(POWER), power);
  }
}
