package io.benday.patterns.fuselayernorm;

import static io.benday.pass.Matcher.any;
import static io.benday.pass.Matcher.exactly;
import static io.benday.pass.Matcher.oneOf;
import static io.benday.pass.Matcher.op;
import static io.benday.pass.Matcher.scalar;

import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.op.Operands;
import io.benday.pass.Match;
import io.benday.pass.Matcher;
import io.benday.pass.Outcome;
import io.benday.pass.Patch;
import io.benday.pass.Pattern;
import io.benday.pass.PatternLevel;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.osgi.service.component.annotations.Component;

/**
 * Makes (x - mean) / sqrt(variance + epsilon) a LayerNormalization with a scale of ones. That then
 * takes in a scale and a bias that follow it, so either may be missing.
 */
@Component(service = Pattern.class)
public final class FuseLayerNorm implements Pattern {
  private static final Matcher X = any();
  private static final Matcher MEAN = op("ReduceMean").fedBy(X);
  private static final Matcher CENTRED = op("Sub").fedBy(X, MEAN);
  private static final Matcher SQUARED =
      oneOf(op("Pow").fedBy(CENTRED, exactly(2)), op("Mul").fedBy(CENTRED, CENTRED));
  private static final Matcher VARIANCE = op("ReduceMean").fedBy(SQUARED);
  private static final Matcher EPSILON = scalar();
  private static final Matcher DEVIATION =
      op("Sqrt").fedBy(op("Add").fedByInAnyOrder(VARIANCE, EPSILON));

  /** Some exporters subtract the mean a second time, so this need not be {@link #CENTRED}. */
  private static final Matcher NUMERATOR = op("Sub").fedBy(X, MEAN);

  private static final Matcher SPELLED_OUT =
      oneOf(
          op("Div").fedBy(NUMERATOR, DEVIATION),
          op("Mul").fedByInAnyOrder(NUMERATOR, op("Reciprocal").fedBy(DEVIATION)));

  private static final Matcher UNBIASED =
      op("LayerNormalization").where(value -> !value.producer().orElseThrow().hasInput(2));
  private static final Matcher WEIGHT = any();
  private static final Matcher WEIGHTED = op("Mul", "Add").fedByInAnyOrder(UNBIASED, WEIGHT);

  @Override
  public PatternLevel level() {
    return PatternLevel.DEFAULT;
  }

  @Override
  public Matcher root() {
    return oneOf(SPELLED_OUT, WEIGHTED);
  }

  @Override
  public Outcome rewrite(Match match, Patch patch) {
    if (!match.isSelfContained()) {
      return Outcome.declined("a step of it is needed elsewhere");
    }
    return match.has(SPELLED_OUT) ? fuse(match, patch) : takeInWeight(match, patch);
  }

  private static Outcome fuse(Match match, Patch patch) {
    Value x = match.value(X);
    if (!x.dataType().isFloating() || x.dataType() == DataType.FLOAT64) {
      return Outcome.declined("LayerNormalization works in float32");
    }
    if (match.scalarsAddAxesTo(x)) {
      return Outcome.declined("a constant adds axes to the result");
    }
    int axes = lastAxesAveraged(match.node(MEAN));
    if (axes == 0 || axes != lastAxesAveraged(match.node(VARIANCE))) {
      return Outcome.declined("the means do not both keep the same last axes");
    }
    int rank = x.shape().rank();
    Tensor ones = Tensor.filled(x.tensorType().withShape(x.shape().slice(rank - axes, rank)), 1);
    Value normalised =
        patch
            .op("LayerNormalization", x, patch.constant(ones))
            .with("axis", -axes)
            .with("epsilon", (float) match.constant(EPSILON).getDouble(0))
            .output();
    return patch.replace(match.value(SPELLED_OUT), normalised);
  }

  private static Outcome takeInWeight(Match match, Patch patch) {
    Node norm = match.node(UNBIASED);
    Value x = norm.input(0);
    Value scale = norm.input(1);
    Value weight = match.value(WEIGHT);
    Shape normalised =
        x.shape().slice(x.shape().axis(norm.attributes().getInt("axis", -1)), x.shape().rank());
    if (!normalised.isStatic() || !weight.shape().equals(normalised)) {
      return Outcome.declined("the weight is not of the normalised shape");
    }
    boolean isBias = match.root().is("Add");
    if (!isBias && scale.constant().filter(FuseLayerNorm::isAllOnes).isEmpty()) {
      return Outcome.declined("it has a scale already");
    }
    List<Value> inputs = isBias ? List.of(x, scale, weight) : List.of(x, weight);
    return patch.replace(
        match.value(WEIGHTED), patch.op(norm.op(), inputs).with(norm.attributes()).output());
  }

  /** Returns n if a ReduceMean averages just the last n axes and keeps them, and otherwise 0. */
  private static int lastAxesAveraged(Node mean) {
    Shape shape = mean.input(0).shape();
    long[] axes =
        mean.hasInput(1)
            ? Operands.of(mean).known(1).toLongArray()
            : mean.attributes().findInts("axes").orElse(new long[0]);
    long[] sorted = Arrays.stream(axes).map(shape::axis).sorted().toArray();
    long[] last = LongStream.range(shape.rank() - axes.length, shape.rank()).toArray();
    return mean.attributes().getFlag("keepdims", true) && Arrays.equals(sorted, last)
        ? axes.length
        : 0;
  }

  private static boolean isAllOnes(Tensor data) {
    return LongStream.range(0, data.size()).allMatch(index -> data.getDouble(index) == 1);
  }
}
