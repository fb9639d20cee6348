package io.benday.patterns.transposetoreshape;

import static io.benday.pass.Matcher.op;

import io.benday.ir.Value;
import io.benday.pass.Match;
import io.benday.pass.Matcher;
import io.benday.pass.Outcome;
import io.benday.pass.Patch;
import io.benday.pass.Pattern;
import io.benday.pass.PatternLevel;
import io.benday.tensor.Shape;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.osgi.service.component.annotations.Component;

/** A Transpose that moves only axes of size 1 becomes a Reshape. */
@Component(service = Pattern.class)
public final class TransposeToReshape implements Pattern {
  private static final Matcher TRANSPOSE = op("Transpose");

  @Override
  public PatternLevel level() {
    return PatternLevel.MINIMAL;
  }

  @Override
  public Matcher root() {
    return TRANSPOSE;
  }

  @Override
  public Outcome rewrite(Match match, Patch patch) {
    Value x = match.root().input(0);
    Shape shape = x.shape();
    long[] permutation =
        match
            .root()
            .attributes()
            .findInts("perm")
            .orElseGet(
                () ->
                    LongStream.range(0, shape.rank())
                        .map(axis -> shape.rank() - 1 - axis)
                        .toArray());
    int[] longAxes =
        Arrays.stream(permutation)
            .mapToInt(shape::axis)
            .filter(axis -> shape.dim(axis) != 1)
            .toArray();
    if (IntStream.range(1, longAxes.length).anyMatch(i -> longAxes[i] < longAxes[i - 1])) {
      return Outcome.declined("it changes the order of the elements");
    }
    Value y = match.value(TRANSPOSE);
    return patch.replace(y, y.shape().equals(shape) ? x : patch.reshape(x, y.shape().dims()));
  }
}
