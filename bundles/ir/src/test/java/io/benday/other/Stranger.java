package io.benday.other;

import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.ValueType;
import java.util.List;

/** An op from a package that no pattern was written for. */
public record Stranger(String type) implements OpDefinition {
  @Override
  public OpId id() {
    return OpId.onnx(type);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(operands.type(0));
  }
}
