package io.benday.patterns.mergetransposes;

import static io.benday.pass.Matcher.op;

import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.pass.Match;
import io.benday.pass.Matcher;
import io.benday.pass.Outcome;
import io.benday.pass.Patch;
import io.benday.pass.Pattern;
import io.benday.pass.PatternLevel;
import io.benday.tensor.Shape;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.osgi.service.component.annotations.Component;

/** Two transposes in a row become one, or none where the second undoes the first. */
@Component(service = Pattern.class)
public final class MergeTransposes implements Pattern {
  private static final Matcher INNER = op("Transpose");
  private static final Matcher OUTER = op("Transpose").fedBy(INNER);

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
      return Outcome.declined("the inner transpose is needed elsewhere");
    }
    long[] inner = permutation(match.node(INNER));
    long[] outer = permutation(match.node(OUTER));
    long[] both = Arrays.stream(outer).map(axis -> inner[(int) axis]).toArray();
    Value x = match.node(INNER).input(0);
    boolean undone = Arrays.equals(both, LongStream.range(0, both.length).toArray());
    return patch.replace(match.value(OUTER), undone ? x : patch.transpose(x, both));
  }

  private static long[] permutation(Node transpose) {
    Shape shape = transpose.output(0).shape();
    return transpose
        .attributes()
        .findInts("perm")
        .map(axes -> Arrays.stream(axes).map(shape::axis))
        .orElseGet(() -> LongStream.range(0, shape.rank()).map(axis -> shape.rank() - 1 - axis))
        .toArray();
  }
}
