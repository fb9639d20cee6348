package io.benday.ops.quantise;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** The product of two quantised matrices as real numbers, plus an optional bias. */
@Component(service = OpDefinition.class)
public final class MatMulIntegerToFloat extends QuantisedOp implements Decomposable {
  @Override
  public OpId id() {
    return microsoft("MatMulIntegerToFloat");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    Codes.byteType(operands, 0, 4);
    Codes.byteType(operands, 1, 5);
    return List.of(Products.type(operands.floating(2).dataType(), operands, 0, 1));
  }

  @Override
  public List<Value> decompose(Expansion node) {
    Value sums =
        node.apply(
            "MatMulInteger",
            node.input(0),
            node.input(1),
            Steps.optional(node, 4),
            Steps.optional(node, 5));
    Value real =
        node.mul(Steps.toFloat(node, sums), Products.scale(node, node.input(2), node.input(3)));
    return List.of(Steps.castTo(node, Steps.plus(node, real, 6), node.dataType(2)));
  }
}
