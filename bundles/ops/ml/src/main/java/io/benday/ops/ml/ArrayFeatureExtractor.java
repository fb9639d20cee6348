package io.benday.ops.ml;

import io.benday.error.InvalidInputException;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Picks elements along the last axis. An input of rank 1 counts as one row, and gives rank 2. */
@Component(service = OpDefinition.class)
public final class ArrayFeatureExtractor extends MlOp {
  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(TensorType.inferring(operands.dataType(0), () -> shape(operands)));
  }

  private static Shape shape(Operands operands) {
    Shape data = operands.shape(0);
    Shape indices = operands.integer(1).shape();
    long count = indices.isStatic() ? indices.size() : Shape.UNKNOWN;
    if (data.rank() == 0) {
      throw operands.invalid("input 0 must have an axis to pick from, but is a scalar");
    }
    return data.rank() == 1 ? Shape.of(1, count) : data.withDim(data.rank() - 1, count);
  }

  @Override
  public void evaluate(Invocation call) {
    Tensor x = call.input(0);
    Tensor y = call.output(0);
    long width = Rows.featuresOrUnknown(x.shape());
    long[] indices = call.input(1).toLongArray();
    for (long index : indices) {
      if (index < 0 || index >= width) {
        throw new InvalidInputException(
            "index %d is out of range for the last axis of %s".formatted(index, x.shape()));
      }
    }
    long at = 0;
    for (long start = 0; start < x.size(); start += width) {
      for (long index : indices) {
        y.copyFrom(at++, x, start + index, 1);
      }
    }
  }
}
