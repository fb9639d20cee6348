package io.benday.ops.quantise;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** The product of two quantised matrices, quantised again. */
@Component(service = OpDefinition.class)
public final class QLinearMatMul extends QuantisedOp implements Decomposable {
  private static final int A = 0;
  private static final int B = 3;
  private static final int Y_SCALE = 6;

  @Override
  public OpId id() {
    return OpId.onnx("QLinearMatMul").since(10);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    for (int side : new int[] {A, B}) {
      DataType type = operands.dataType(side);
      operands.typed(
          side + 2, type.isNarrow() && type.isFloating() ? type : Codes.byteType(operands, side));
      operands.floating(side + 1);
    }
    return List.of(Products.type(operands.dataType(Y_SCALE + 1), operands, A, B));
  }

  @Override
  public List<Value> decompose(Expansion node) {
    Value sums =
        node.dataType(A).isInteger() && node.dataType(B).isInteger()
            ? node.apply(
                "MatMulInteger", node.input(A), node.input(B), node.input(A + 2), node.input(B + 2))
            : node.apply(
                "MatMul",
                centred(node, A, Products.perRow(node, node.input(A + 2))),
                centred(node, B, Products.perColumn(node, node.input(B + 2))));
    Value factor = Products.scale(node, node.input(A + 1), node.input(B + 1));
    return List.of(Steps.requantise(node, sums, factor, Y_SCALE));
  }

  private static Value centred(Expansion node, int side, Value zero) {
    return node.sub(Steps.toFloat(node, node.input(side)), Steps.toFloat(node, zero));
  }
}
