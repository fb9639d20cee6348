package com.example.starrelu;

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

/** Finds scale * relu(x)^2 + bias, as an exporter spells it, and makes it one StarRelu. */
@Component(service = Pattern.class)
public final class FuseStarRelu implements Pattern {
  private static final Matcher X = any().where(value -> value.dataType().isFloating());
  private static final Matcher SCALE = any().where(value -> value.shape().size() == 1);
  private static final Matcher BIAS = any().where(value -> value.shape().size() == 1);
  private static final Matcher RELU = op("Relu").fedBy(X);
  private static final Matcher SQUARE =
      oneOf(op("Pow").fedBy(RELU, exactly(2)), op("Mul").fedBy(RELU, RELU));
  private static final Matcher SUM =
      op("Add").fedByInAnyOrder(op("Mul").fedByInAnyOrder(SCALE, SQUARE), BIAS);

  @Override
  public PatternLevel level() {
    return PatternLevel.DEFAULT;
  }

  @Override
  public Matcher root() {
    return SUM;
  }

  @Override
  public Outcome rewrite(Match match, Patch patch) {
    Value x = match.value(X);
    Value sum = match.value(SUM);
    if (!match.isSelfContained()) {
      return Outcome.declined("a step of it is needed elsewhere");
    }
    if (sum.shape().rank() != x.shape().rank()) {
      return Outcome.declined("broadcasting adds axes to the result");
    }
    return patch.replace(
        sum, patch.op(StarRelu.ID, x, match.value(SCALE), match.value(BIAS)).output());
  }
}
