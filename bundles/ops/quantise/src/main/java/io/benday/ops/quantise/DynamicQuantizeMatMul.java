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

/** Quantises floats as they come, multiplies them by a quantised matrix, and adds a bias. */
@Component(service = OpDefinition.class)
public final class DynamicQuantizeMatMul extends QuantisedOp implements Decomposable {
  @Override
  public OpId id() {
    return microsoft("DynamicQuantizeMatMul");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    operands.typed(0, DataType.FLOAT32);
    Codes.byteType(operands, 1, 3);
    return List.of(Products.type(DataType.FLOAT32, operands, 0, 1));
  }

  @Override
  public List<Value> decompose(Expansion node) {
    Value product =
        Products.dynamic(
            node, node.input(0), node.input(1), node.input(2), Steps.optional(node, 3));
    return List.of(Steps.plus(node, product, 4));
  }
}
