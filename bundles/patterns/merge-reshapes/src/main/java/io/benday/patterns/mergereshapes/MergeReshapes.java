package io.benday.patterns.mergereshapes;

import static io.benday.pass.Matcher.op;

import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.op.Operands;
import io.benday.pass.Match;
import io.benday.pass.Matcher;
import io.benday.pass.Outcome;
import io.benday.pass.Patch;
import io.benday.pass.Pattern;
import io.benday.pass.PatternLevel;
import java.util.Arrays;
import org.osgi.service.component.annotations.Component;

/** Reshape, Flatten, Squeeze and Unsqueeze keep the elements' order, so only the last counts. */
@Component(service = Pattern.class)
public final class MergeReshapes implements Pattern {
  private static final Matcher INNER = reshaping();
  private static final Matcher OUTER = reshaping().fedBy(INNER);

  @Override
  public PatternLevel level() {
    return PatternLevel.MINIMAL;
  }

  @Override
  public Matcher root() {
    return OUTER;
  }

  @Override
  public Outcome rewrite(Match match, Patch patch) {
    if (!match.isSelfContained()) {
      return Outcome.declined("the inner reshape is needed elsewhere");
    }
    Value x = match.node(INNER).input(0);
    Value y = match.value(OUTER);
    if (y.type().isStatic()) {
      return patch.replace(y, x.type().equals(y.type()) ? x : patch.reshape(x, y.shape().dims()));
    }
    Node outer = match.root();
    if (!isReshapeThatCopiesNoDimension(outer)) {
      return Outcome.declined("the result's shape depends on the inner one");
    }
    return patch.replace(
        y, patch.op(outer.op(), x, outer.input(1)).with(outer.attributes()).output());
  }

  private static Matcher reshaping() {
    return op("Reshape", "Flatten", "Squeeze", "Unsqueeze");
  }

  /** In a Reshape's target, 0 stands for the input's dimension, unless allowzero is set. */
  private static boolean isReshapeThatCopiesNoDimension(Node node) {
    return node.is("Reshape")
        && node.hasInput(1)
        && (node.attributes().getFlag("allowzero", false)
            || Arrays.stream(Operands.of(node).known(1).toLongArray()).noneMatch(dim -> dim == 0));
  }
}
