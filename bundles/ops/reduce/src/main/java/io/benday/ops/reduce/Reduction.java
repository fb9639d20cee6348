package io.benday.ops.reduce;

import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Differentiable;
import io.benday.op.Expansion;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;

/**
 * Reduces each group of elements along some axes to one. With no axes named it reduces all of them;
 * or none, if {@code noop_with_empty_axes} is set, so that each element is a group.
 *
 * <p>The plain kernel accumulates floats in double, and rounds once.
 */
abstract class Reduction implements OpDefinition, PlainKernel, Differentiable {
  private static final int AXES = 1;

  abstract double reduce(double[] group);

  /** Returns input 0's gradient, given dy in a shape that broadcasts against that input. */
  abstract Value gradient(Backward pass, Value dy);

  /** Returns the opset that made the attribute {@code axes} an input. */
  int axesInputSince() {
    return 18;
  }

  /** Checks the input's element type, and returns it. */
  DataType dataType(Operands operands) {
    return operands.numeric(0).dataType();
  }

  @Override
  public final List<ValueType> infer(Operands operands) {
    return List.of(TensorType.inferring(dataType(operands), () -> outputShape(operands)));
  }

  /** Integers pass through double too, which suits the reductions whose results are not whole. */
  @Override
  public void evaluate(Invocation call) {
    Tensor x = call.input(0);
    Groups groups =
        new Groups(x.dataType().isFloating() ? x : x.cast(DataType.FLOAT64), chosen(call));
    Tensor y = call.output(0);
    for (long i = 0; i < y.size(); i++) {
      y.setDouble(i, reduce(groups.nextFloats()));
    }
  }

  @Override
  public final void differentiate(Backward pass) {
    pass.contribute(0, gradient(pass, withKeptDims(pass, pass.outputGradient(0))));
  }

  @Override
  public final boolean isDifferentiable(int input) {
    return input == 0;
  }

  /** Returns the output in a shape that broadcasts against the input. */
  final Value result(Backward pass) {
    return withKeptDims(pass, pass.output(0));
  }

  /** Emits another reduction over the same axes, whose result broadcasts against the input. */
  final Value reduceAlike(Backward pass, String op, Value value) {
    return pass.op(op, value, axesValue(pass))
        .with("noop_with_empty_axes", skipsEmptyAxes(pass))
        .output();
  }

  /**
   * Spells the reduction as a sum of terms and a last step. Those are in float32 at least, as
   * squares overflow narrower floats; integers are in the type that is given for them.
   */
  final List<Value> asSum(
      Expansion parts, DataType forIntegers, UnaryOperator<Value> term, UnaryOperator<Value> last) {
    DataType type = parts.dataType(0);
    DataType wide =
        !type.isFloating() ? forIntegers : type == DataType.FLOAT64 ? type : DataType.FLOAT32;
    boolean[] chosen = chosen(parts);
    long[] axes = LongStream.range(0, chosen.length).filter(axis -> chosen[(int) axis]).toArray();
    Value terms = term.apply(wide == type ? parts.input(0) : parts.cast(parts.input(0), wide));
    Value y = last.apply(axes.length == 0 ? terms : parts.reduceSum(terms, keepsDims(parts), axes));
    return List.of(wide == type ? y : parts.cast(y, type));
  }

  /** Returns, for each of the input's axes, whether it is reduced. */
  final boolean[] chosen(Operands operands) {
    Shape input = operands.shape(0);
    long[] axes = axes(operands);
    boolean[] chosen = new boolean[input.rank()];
    Arrays.fill(chosen, axes.length == 0 && !skipsEmptyAxes(operands));
    for (long axis : axes) {
      chosen[input.axis(axis)] = true;
    }
    return chosen;
  }

  private Shape outputShape(Operands operands) {
    Shape input = operands.shape(0);
    boolean keepDims = keepsDims(operands);
    if (hasPendingAxes(operands)) {
      // An axis may be named twice, so only a single one tells how many go.
      if (keepDims) {
        return Shape.of(
            Arrays.stream(input.dimsOrUnknown())
                .map(dim -> dim == 1 ? 1 : Shape.UNKNOWN)
                .toArray());
      }
      return operands.shape(AXES).size() == 1 && input.rank() > 0
          ? Shape.ofRank(input.rank() - 1)
          : Shape.UNRANKED;
    }
    if (!keepDims && axes(operands).length == 0 && !skipsEmptyAxes(operands)) {
      return Shape.SCALAR;
    }
    return Groups.reducedShape(input, chosen(operands), keepDims);
  }

  private long[] axes(Operands operands) {
    boolean isAttribute = operands.opset() < axesInputSince();
    if (isAttribute ? operands.has(AXES) : operands.attributes().has("axes")) {
      throw operands.invalid(
          "'axes' is an attribute before opset %d and an input from then on, and this node is of opset %d"
              .formatted(axesInputSince(), operands.opset()));
    }
    if (isAttribute) {
      return operands.attributes().findInts("axes").orElse(new long[0]);
    }
    return operands.has(AXES) && operands.integer(AXES).shape().size() > 0
        ? operands.known(AXES).toLongArray()
        : new long[0];
  }

  private boolean hasPendingAxes(Operands operands) {
    return operands.has(AXES)
        && operands.findKnown(AXES).isEmpty()
        && !operands.shape(AXES).equals(Shape.of(0));
  }

  private Value axesValue(Backward pass) {
    if (hasPendingAxes(pass)) {
      return pass.input(AXES);
    }
    LongStream axes = Arrays.stream(axes(pass));
    if (pass.type(0) instanceof TensorType input && input.shape().isRanked()) {
      axes = axes.map(input.shape()::axis);
    }
    return pass.longs(axes.distinct().toArray());
  }

  private Value withKeptDims(Backward pass, Value reduced) {
    return keepsDims(pass) ? reduced : pass.apply("Unsqueeze", reduced, axesValue(pass));
  }

  private static boolean keepsDims(Operands operands) {
    return operands.attributes().getFlag("keepdims", true);
  }

  private static boolean skipsEmptyAxes(Operands operands) {
    return operands.attributes().getFlag("noop_with_empty_axes", false);
  }
}
