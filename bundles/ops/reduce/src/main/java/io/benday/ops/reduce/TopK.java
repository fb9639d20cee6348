package io.benday.ops.reduce;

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
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.PriorityQueue;
import org.osgi.service.component.annotations.Component;

/**
 * The k greatest or least elements along an axis, the most extreme first, and their positions. Of
 * equal elements the earlier comes first, and NaN counts as the greatest.
 */
@Component(service = OpDefinition.class)
public final class TopK implements OpDefinition, PlainKernel, Differentiable {
  private static final int COUNT_INPUT_SINCE = 10;

  @Override
  public OpId id() {
    return OpId.onnx("TopK").since(1);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    TensorType values =
        TensorType.inferring(
            operands.numeric(0).dataType(),
            () -> operands.shape(0).withDim(axis(operands), count(operands)));
    return List.of(values, values.withDataType(DataType.INT64));
  }

  private static int axis(Operands operands) {
    return operands.shape(0).axis(operands.attributes().getInt("axis", -1));
  }

  private static long count(Operands operands) {
    if (operands.opset() < COUNT_INPUT_SINCE) {
      return checked(operands, operands.attributes().getInt("k"));
    }
    TensorType type = operands.integer(1);
    if (type.isStatic() && type.shape().size() != 1) {
      throw operands.invalid("k must be one number, but is " + type);
    }
    return operands.findKnown(1).map(k -> checked(operands, k.getLong(0))).orElse(Shape.UNKNOWN);
  }

  private static long checked(Operands operands, long count) {
    long dim = operands.shape(0).dimOrUnknown(axis(operands));
    if (count < 0 || (dim != Shape.UNKNOWN && count > dim)) {
      throw operands.invalid(
          "cannot take %d elements along axis %d of shape %s"
              .formatted(count, axis(operands), operands.shape(0)));
    }
    return count;
  }

  @Override
  public void evaluate(Invocation call) {
    Tensor x = call.input(0);
    Tensor values = call.output(0);
    boolean[] along = Groups.along(x.shape(), axis(call));
    PrimitiveIterator.OfLong reads = Groups.order(x.shape(), along);
    PrimitiveIterator.OfLong writes = Groups.order(values.shape(), along);
    long[] group = new long[Math.toIntExact(x.shape().dim(axis(call)))];
    long[] ranks = new long[group.length];
    boolean largest = call.attributes().getFlag("largest", true);
    int count = (int) count(call);
    while (writes.hasNext()) {
      call.checkCancelled();
      for (int position = 0; position < group.length; position++) {
        group[position] = reads.nextLong();
        ranks[position] = largest ? rank(x, group[position]) : ~rank(x, group[position]);
      }
      for (int position : highest(ranks, count)) {
        long to = writes.nextLong();
        values.copyFrom(to, x, group[position], 1);
        if (call.outputCount() > 1) {
          call.output(1).setLong(to, position);
        }
      }
    }
  }

  /** Returns a number that is ordered as the element is. Both zeros get the same. */
  private static long rank(Tensor x, long index) {
    if (!x.dataType().isFloating()) {
      return x.getLong(index) ^ (x.dataType().isUnsigned() ? Long.MIN_VALUE : 0);
    }
    long bits = Double.doubleToLongBits(x.getDouble(index) + 0.0);
    return bits < 0 ? bits ^ Long.MAX_VALUE : bits;
  }

  /**
   * Returns the positions of the highest ranks. Most ranks are only compared with the lowest kept.
   */
  private static int[] highest(long[] ranks, int count) {
    PriorityQueue<Integer> kept =
        new PriorityQueue<>(
            (first, second) ->
                ranks[first] == ranks[second]
                    ? Integer.compare(second, first)
                    : Long.compare(ranks[first], ranks[second]));
    for (int position = 0; position < ranks.length; position++) {
      if (position < count) {
        kept.add(position);
      } else if (ranks[position] > ranks[kept.element()]) {
        kept.remove();
        kept.add(position);
      }
    }
    int[] positions = new int[count];
    for (int place = count - 1; place >= 0; place--) {
      positions[place] = kept.remove();
    }
    return positions;
  }

  @Override
  public void differentiate(Backward pass) {
    Value positions =
        pass.outputCount() > 1
            ? pass.output(1)
            : pass.op(pass.node().op(), pass.node().inputs())
                .with(pass.attributes())
                .outputs(2)
                .get(1);
    pass.contribute(
        0,
        pass.op("ScatterElements", pass.zerosLike(pass.input(0)), positions, pass.outputGradient(0))
            .with("axis", axis(pass))
            .output());
  }

  @Override
  public boolean isDifferentiable(int input) {
    return input == 0;
  }
}
