package io.benday.ops.graphcore;

import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/**
 * Counts, for each element, how many of the ascending boundaries lie below it. With {@code right},
 * one that equals it counts too.
 */
@Component(service = OpDefinition.class)
public final class Bucketize extends GraphcoreOp implements PlainKernel {
  public Bucketize() {
    super("Bucketize");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    if (!operands.numeric(1).shape().isCompatibleWith(Shape.ofRank(1))) {
      throw operands.invalid("the boundaries must be a vector, but are " + operands.tensor(1));
    }
    return List.of(operands.numeric(0).withDataType(DataType.INT32));
  }

  @Override
  public void evaluate(Invocation call) {
    double[] boundaries = call.input(1).toDoubleArray();
    boolean right = call.attributes().getFlag("right", false);
    call.output(0).mapFrom(call.input(0), x -> bucket(boundaries, x, right));
  }

  private static int bucket(double[] boundaries, double x, boolean right) {
    int low = 0;
    int high = boundaries.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (right ? x < boundaries[middle] : x <= boundaries[middle]) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }
}
