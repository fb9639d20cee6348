package io.benday.ops.shape;

import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.Shape;
import org.osgi.service.component.annotations.Component;

/**
 * Makes a matrix, whose rows count the axes before {@code axis} and whose columns count the rest.
 */
@Component(service = OpDefinition.class)
public final class Flatten extends Reshaping {
  @Override
  public OpId id() {
    return OpId.onnx("Flatten").since(1);
  }

  @Override
  Shape outputShape(Operands operands) {
    Shape input = operands.shape(0);
    if (!input.isRanked()) {
      return Shape.ofRank(2);
    }
    long axis = operands.attributes().getInt("axis", 1);
    int cut = axis == input.rank() ? input.rank() : input.axis(axis);
    return Shape.of(
        Dims.product(input.slice(0, cut).dimsOrUnknown()),
        Dims.product(input.slice(cut, input.rank()).dimsOrUnknown()));
  }
}
