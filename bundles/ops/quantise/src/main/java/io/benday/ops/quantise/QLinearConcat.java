package io.benday.ops.quantise;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.ArrayList;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Concat on quantised tensors, each of which comes with its scale and zero point. */
@Component(service = OpDefinition.class)
public final class QLinearConcat extends QuantisedOp implements Decomposable {
  private static final int FIRST = 2;
  private static final int INPUTS_PER_PART = 3;

  @Override
  public OpId id() {
    return microsoft("QLinearConcat");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    if (operands.inputCount() <= FIRST || (operands.inputCount() - FIRST) % INPUTS_PER_PART != 0) {
      throw operands.invalid(
          "it takes the result's scale and zero point, then a tensor, a scale and a zero point for each part");
    }
    return List.of(TensorType.inferring(Codes.byteType(operands, 1), () -> shape(operands)));
  }

  private static Shape shape(Operands operands) {
    Shape first = operands.shape(FIRST);
    int axis = first.axis(operands.attributes().getInt("axis"));
    Shape open = first.withDim(axis, Shape.UNKNOWN);
    long length = 0;
    for (int part = FIRST; part < operands.inputCount(); part += INPUTS_PER_PART) {
      Shape shape = operands.shape(part);
      if (!shape.isCompatibleWith(open)) {
        throw operands.invalid("cannot join %s and %s along axis %d".formatted(first, shape, axis));
      }
      long own = shape.dimOrUnknown(axis);
      length = own == Shape.UNKNOWN || length == Shape.UNKNOWN ? Shape.UNKNOWN : length + own;
    }
    return first.withDim(axis, length);
  }

  @Override
  public List<Value> decompose(Expansion node) {
    List<Value> parts = new ArrayList<>();
    for (int part = FIRST; part < node.inputCount(); part += INPUTS_PER_PART) {
      parts.add(Steps.dequantise(node, part));
    }
    Value real = node.op(OpId.onnx("Concat"), parts).with(node.attributes()).output();
    return List.of(Steps.quantise(node, real, 0, node.dataType(1)));
  }
}
