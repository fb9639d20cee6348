package io.benday.ops.shape;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import org.osgi.service.component.annotations.Component;

/**
 * Keeps each matrix's elements on and above its k-th diagonal, or on and below, and zeroes the
 * rest.
 */
@Component(service = OpDefinition.class)
public final class Trilu extends Rearrangement {
  @Override
  public OpId id() {
    return OpId.onnx("Trilu").since(14);
  }

  @Override
  Shape outputShape(Operands operands) {
    Shape input = operands.shape(0);
    if (input.rank() < 2) {
      throw operands.invalid("the input needs rank 2 or more, but has shape " + input);
    }
    if (operands.has(1)) {
      operands.integer(1);
      Arguments.requireScalar(operands, 1, "k");
    }
    return input;
  }

  @Override
  public void evaluate(Invocation call) {
    Tensor x = call.input(0);
    Tensor y = call.output(0);
    long rows = x.shape().dim(-2);
    long columns = x.shape().dim(-1);
    long k = call.has(1) ? Math.clamp(call.input(1).getLong(0), -rows, columns) : 0;
    boolean upper = call.attributes().getFlag("upper", true);
    for (long start = 0; start < x.size(); start += columns) {
      long diagonal = start / columns % rows + k;
      long from = upper ? Math.clamp(diagonal, 0, columns) : 0;
      long to = upper ? columns : Math.clamp(diagonal + 1, 0, columns);
      y.copyFrom(start + from, x, start + from, to - from);
    }
  }

  @Override
  Value gradient(Backward pass, Value dy) {
    return repeatOn(pass, dy);
  }
}
