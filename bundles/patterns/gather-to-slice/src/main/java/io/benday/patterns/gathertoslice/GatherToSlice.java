package io.benday.patterns.gathertoslice;

import static io.benday.pass.Matcher.any;
import static io.benday.pass.Matcher.op;

import io.benday.ir.Value;
import io.benday.pass.Match;
import io.benday.pass.Matcher;
import io.benday.pass.Outcome;
import io.benday.pass.Patch;
import io.benday.pass.Pattern;
import io.benday.pass.PatternLevel;
import io.benday.tensor.Tensor;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.osgi.service.component.annotations.Component;

/**
 * A Gather of evenly rising constant indices becomes a Slice. That is a view, and copies nothing.
 */
@Component(service = Pattern.class)
public final class GatherToSlice implements Pattern {
  private static final Matcher INDICES = Matcher.constant();
  private static final Matcher GATHER = op("Gather").fedBy(any(), INDICES);

  /** A small view keeps all of its source alive, which costs some models more than the copy. */
  @Override
  public PatternLevel level() {
    return PatternLevel.ALL;
  }

  @Override
  public Matcher root() {
    return GATHER;
  }

  @Override
  public Outcome rewrite(Match match, Patch patch) {
    Value x = match.root().input(0);
    Tensor indices = match.constant(INDICES);
    if (indices.size() == 0 || indices.shape().rank() > 1) {
      return Outcome.declined("the indices are neither a scalar nor a list");
    }
    int axis = x.shape().axis(match.root().attributes().getInt("axis", 0));
    long dim = x.shape().dim(axis);
    long[] at = Arrays.stream(indices.toLongArray()).map(i -> i < 0 ? i + dim : i).toArray();
    long last = at[at.length - 1];
    long step = at.length == 1 ? 1 : at[1] - at[0];
    if (step <= 0 || IntStream.range(1, at.length).anyMatch(i -> at[i] - at[i - 1] != step)) {
      return Outcome.declined("the indices do not rise evenly");
    }
    if (at[0] < 0 || last >= dim) {
      return Outcome.declined("an index is out of range, which the Gather is to report");
    }
    Value axes = patch.longs(axis);
    Value slice =
        patch.apply("Slice", x, patch.longs(at[0]), patch.longs(last + 1), axes, patch.longs(step));
    return patch.replace(
        match.value(GATHER),
        indices.shape().rank() == 0 ? patch.apply("Squeeze", slice, axes) : slice);
  }
}
