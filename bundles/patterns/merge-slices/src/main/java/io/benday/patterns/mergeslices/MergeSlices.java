package io.benday.patterns.mergeslices;

import static io.benday.pass.Matcher.op;

import io.benday.ir.Value;
import io.benday.op.Operands;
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

/** Two forward slices in a row become one. */
@Component(service = Pattern.class)
public final class MergeSlices implements Pattern {
  private static final Matcher INNER = op("Slice");
  private static final Matcher OUTER = op("Slice").fedBy(INNER);
  private static final int INPUTS_SINCE = 10;
  private static final int STARTS = 1;
  private static final int AXES = 3;
  private static final int STEPS = 4;

  /** Where a slice starts, and how it steps, along each of its input's axes. */
  private static final class Walk {
    final long[] starts;
    final long[] steps;

    Walk(int rank) {
      starts = new long[rank];
      steps = new long[rank];
      Arrays.fill(steps, 1);
    }

    boolean goesForward() {
      return Arrays.stream(steps).allMatch(step -> step > 0);
    }
  }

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
      return Outcome.declined("the inner slice is needed elsewhere");
    }
    Walk inner = walk(Operands.of(match.node(INNER)));
    Walk outer = walk(Operands.of(match.root()));
    Shape shape = match.value(OUTER).shape();
    if (!inner.goesForward() || !outer.goesForward() || shape.size() == 0) {
      return Outcome.declined("a slice goes backwards, or is empty");
    }
    long[] starts = new long[shape.rank()];
    long[] ends = new long[shape.rank()];
    long[] steps = new long[shape.rank()];
    for (int axis = 0; axis < starts.length; axis++) {
      starts[axis] = inner.starts[axis] + outer.starts[axis] * inner.steps[axis];
      steps[axis] = shape.dim(axis) == 1 ? 1 : inner.steps[axis] * outer.steps[axis];
      ends[axis] = starts[axis] + (shape.dim(axis) - 1) * steps[axis] + 1;
    }
    Value x = match.node(INNER).input(0);
    return patch.replace(
        match.value(OUTER),
        patch.apply("Slice", x, patch.longs(starts), patch.longs(ends), null, patch.longs(steps)));
  }

  private static Walk walk(Operands slice) {
    Shape shape = slice.shape(0);
    boolean inAttributes = slice.opset() < INPUTS_SINCE;
    long[] starts =
        inAttributes ? slice.attributes().getInts("starts") : slice.known(STARTS).toLongArray();
    long[] axes =
        slice.has(AXES)
            ? slice.known(AXES).toLongArray()
            : slice
                .attributes()
                .findInts("axes")
                .orElseGet(() -> LongStream.range(0, starts.length).toArray());
    Walk walk = new Walk(shape.rank());
    for (int cut = 0; cut < starts.length; cut++) {
      int axis = shape.axis(axes[cut]);
      long dim = shape.dim(axis);
      walk.starts[axis] = Math.clamp(starts[cut] < 0 ? starts[cut] + dim : starts[cut], 0, dim);
      walk.steps[axis] = slice.has(STEPS) ? slice.known(STEPS).getLong(cut) : 1;
    }
    return walk;
  }
}
