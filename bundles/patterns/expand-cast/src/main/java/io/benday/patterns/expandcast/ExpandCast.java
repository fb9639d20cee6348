package io.benday.patterns.expandcast;

import static io.benday.pass.Matcher.op;

import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.pass.Match;
import io.benday.pass.Matcher;
import io.benday.pass.Outcome;
import io.benday.pass.Patch;
import io.benday.pass.Pattern;
import io.benday.pass.PatternLevel;
import org.osgi.service.component.annotations.Component;

/** A Cast moves in front of an Expand, where it has fewer elements to convert. */
@Component(service = Pattern.class)
public final class ExpandCast implements Pattern {
  private static final Matcher EXPAND = op("Expand");
  private static final Matcher CAST = op("Cast").fedBy(EXPAND);

  /** Not minimal, since the gradient is then summed in the other type. */
  @Override
  public PatternLevel level() {
    return PatternLevel.DEFAULT;
  }

  @Override
  public Matcher root() {
    return CAST;
  }

  @Override
  public Outcome rewrite(Match match, Patch patch) {
    if (!match.isSelfContained()) {
      return Outcome.declined("the expanded value is needed elsewhere");
    }
    Node expand = match.node(EXPAND);
    Node cast = match.root();
    Value small = patch.op(cast.op(), expand.input(0)).with(cast.attributes()).output();
    return patch.replace(cast.output(0), patch.op(expand.op(), small, expand.input(1)).output());
  }
}
