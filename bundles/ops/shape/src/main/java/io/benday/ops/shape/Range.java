package io.benday.ops.shape;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Differentiable;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** The numbers start, start + delta, start + 2 * delta and so on, short of a limit. */
@Component(service = OpDefinition.class)
public final class Range implements OpDefinition, PlainKernel, Differentiable {
  private static final int START = 0;
  private static final int LIMIT = 1;
  private static final int DELTA = 2;

  @Override
  public OpId id() {
    return OpId.onnx("Range").since(11);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    DataType type = operands.numeric(START).dataType();
    boolean isKnown = true;
    for (int input = START; input <= DELTA; input++) {
      operands.typed(input, type);
      Arguments.requireScalar(operands, input, "input " + input);
      isKnown &= !Arguments.isPending(operands, input);
    }
    return List.of(TensorType.of(type, isKnown ? count(operands) : Shape.UNKNOWN));
  }

  @Override
  public void evaluate(Invocation call) {
    Tensor start = call.input(START);
    Tensor delta = call.input(DELTA);
    Tensor y = call.output(0);
    for (long i = 0; i < y.size(); i++) {
      if (y.dataType().isFloating()) {
        y.setDouble(i, start.getDouble(0) + i * delta.getDouble(0));
      } else {
        y.setLong(i, start.getLong(0) + i * delta.getLong(0));
      }
    }
  }

  @Override
  public void differentiate(Backward pass) {
    Value dy = pass.outputGradient(0);
    Value steps = pass.div(pass.sub(pass.output(0), pass.input(START)), pass.input(DELTA));
    pass.contribute(START, dy);
    pass.contribute(DELTA, pass.mul(dy, steps));
  }

  @Override
  public boolean isDifferentiable(int input) {
    return input != LIMIT;
  }

  private static long count(Operands operands) {
    Tensor start = operands.known(START);
    Tensor limit = operands.known(LIMIT);
    Tensor delta = operands.known(DELTA);
    double span = limit.getDouble(0) - start.getDouble(0);
    // The difference is rounded to the bounds' own precision, which can change the count.
    double steps =
        (start.dataType() == DataType.FLOAT32 ? (float) span : span) / delta.getDouble(0);
    if (delta.getDouble(0) == 0 || Double.isNaN(steps) || steps >= 0x1p62) {
      throw operands.invalid(
          "the range from %s to %s in steps of %s has no end"
              .formatted(start.format(0), limit.format(0), delta.format(0)));
    }
    if (start.dataType().isFloating()) {
      return (long) Math.max(0, Math.ceil(steps));
    }
    BigDecimal exactSpan =
        BigDecimal.valueOf(limit.getLong(0)).subtract(BigDecimal.valueOf(start.getLong(0)));
    return exactSpan
        .divide(BigDecimal.valueOf(delta.getLong(0)), 0, RoundingMode.CEILING)
        .max(BigDecimal.ZERO)
        .longValue();
  }
}
