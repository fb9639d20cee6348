package io.benday.ops.elementwise;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Differentiable;
import io.benday.op.Elementwise;
import io.benday.op.Invocation;
import io.benday.op.Modifier;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/**
 * Limits x to [min, max]; where min > max, all becomes max. The bounds are attributes before opset
 * 11, and optional inputs from then on.
 */
@Component(service = OpDefinition.class)
public final class Clip
    implements OpDefinition, PlainKernel, Differentiable, Modifier, Elementwise {
  private static final int MIN = 1;
  private static final int MAX = 2;

  @Override
  public OpId id() {
    return OpId.onnx("Clip").since(6);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    TensorType x = hasAttributeBounds(operands) ? operands.floating(0) : operands.numeric(0);
    if (!hasAttributeBounds(operands)
        && (operands.attributes().has("min") || operands.attributes().has("max"))) {
      throw operands.invalid("from opset 11 on, the bounds are inputs and not attributes");
    }
    for (int bound = MIN; bound <= MAX; bound++) {
      if (operands.has(bound)) {
        Shape shape = operands.typed(bound, x.dataType()).shape();
        if (shape.isStatic() && shape.size() != 1) {
          throw operands.invalid("a bound must be a scalar, but has shape " + shape);
        }
      }
    }
    return List.of(x);
  }

  @Override
  public void evaluate(Invocation call) {
    Tensor x = call.input(0);
    Tensor y = call.output(0);
    DataType type = x.dataType();
    if (type.isFloating()) {
      double min = call.has(MIN) ? call.input(MIN).getDouble(0) : fixedBound(call, MIN);
      double max = call.has(MAX) ? call.input(MAX).getDouble(0) : fixedBound(call, MAX);
      y.mapFrom(x, value -> Math.min(Math.max(value, min), max));
      return;
    }
    long min = call.has(MIN) ? call.input(MIN).getLong(0) : type.isUnsigned() ? 0 : Long.MIN_VALUE;
    long max = call.has(MAX) ? call.input(MAX).getLong(0) : type.isUnsigned() ? -1 : Long.MAX_VALUE;
    for (long i = 0; i < y.size(); i++) {
      y.setLong(i, Integers.min(type, Integers.max(type, x.getLong(i), min), max));
    }
  }

  /** Each element's gradient goes to the bound that holds it, and otherwise to x. */
  @Override
  public void differentiate(Backward pass) {
    Value dy = pass.outputGradient(0);
    Value belowMax = isFreeOf(pass, MAX);
    Value aboveMin = isFreeOf(pass, MIN);
    Value rest = Formulas.masked(pass, belowMax, dy);
    pass.contribute(0, Formulas.masked(pass, aboveMin, rest));
    if (pass.needs(MIN)) {
      pass.contribute(MIN, Formulas.maskedUnless(pass, aboveMin, rest));
    }
    if (pass.needs(MAX)) {
      pass.contribute(MAX, Formulas.maskedUnless(pass, belowMax, dy));
    }
  }

  private static Value isFreeOf(Backward pass, int bound) {
    Value y = pass.output(0);
    Value inside = pass.apply(bound == MIN ? "Greater" : "Less", y, bound(pass, bound));
    return passesAtABound(pass)
        ? pass.apply("Or", inside, pass.apply("Equal", pass.input(0), y))
        : inside;
  }

  /**
   * PyTorch exports both clamp, whose gradient passes where x is at a bound, and hardtanh (ReLU6),
   * whose gradient does not. A clip with one bound is a clamp; so is that of a weight, which could
   * otherwise never leave a bound that it starts on. Any other is taken for the activation, whose
   * rule reads the output alone, so that the input need not be kept.
   */
  private static boolean passesAtABound(Backward pass) {
    boolean bothBounds =
        hasAttributeBounds(pass)
            ? pass.attributes().has("min") && pass.attributes().has("max")
            : pass.has(MIN) && pass.has(MAX);
    return !bothBounds || pass.input(0).kind() == Value.Kind.VARIABLE;
  }

  private static Value bound(Backward pass, int bound) {
    return pass.has(bound)
        ? pass.input(bound)
        : pass.scalarLike(pass.output(0), fixedBound(pass, bound));
  }

  /** Returns a bound that no input gives. */
  private static double fixedBound(Operands operands, int bound) {
    float sign = bound == MIN ? -1 : 1;
    return hasAttributeBounds(operands)
        ? operands.attributes().getFloat(bound == MIN ? "min" : "max", sign * Float.MAX_VALUE)
        : sign * Double.POSITIVE_INFINITY;
  }

  private static boolean hasAttributeBounds(Operands operands) {
    return operands.opset() < 11;
  }
}
