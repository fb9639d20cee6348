package io.benday.patterns.sumtoadd;

import static io.benday.pass.Matcher.op;

import io.benday.ir.Node;
import io.benday.pass.Match;
import io.benday.pass.Matcher;
import io.benday.pass.Outcome;
import io.benday.pass.Patch;
import io.benday.pass.Pattern;
import io.benday.pass.PatternLevel;
import org.osgi.service.component.annotations.Component;

/** A Sum of two terms becomes an Add. That can run in place, or inside a product. */
@Component(service = Pattern.class)
public final class SumToAdd implements Pattern {
  private static final Matcher SUM = op("Sum");

  @Override
  public PatternLevel level() {
    return PatternLevel.MINIMAL;
  }

  @Override
  public Matcher root() {
    return SUM;
  }

  @Override
  public Outcome rewrite(Match match, Patch patch) {
    Node sum = match.root();
    if (sum.inputCount() != 2) {
      return Outcome.declined("it does not have two terms");
    }
    return patch.replace(sum.output(0), patch.add(sum.input(0), sum.input(1)));
  }
}
