package io.benday.ops.quantise;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Where on quantised tensors. */
@Component(service = OpDefinition.class)
public final class QLinearWhere extends QuantisedOp implements Decomposable {
  private static final int X = 1;
  private static final int Y = 4;
  private static final int RESULT_SCALE = 7;

  @Override
  public OpId id() {
    return microsoft("QLinearWhere");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    Shape condition = operands.typed(0, DataType.BOOL).shape();
    DataType type = Codes.byteType(operands, X, X + 2);
    operands.typed(Y, type);
    return List.of(
        TensorType.inferring(
            type, () -> condition.broadcast(operands.shape(X)).broadcast(operands.shape(Y))));
  }

  @Override
  public List<Value> decompose(Expansion node) {
    Value real =
        node.apply("Where", node.input(0), Steps.dequantise(node, X), Steps.dequantise(node, Y));
    return List.of(Steps.quantise(node, real, RESULT_SCALE, node.dataType(X)));
  }
}
