package io.benday.ops.elementwise;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Elementwise;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Converts to the element type that the attribute {@code to} numbers. */
@Component(service = OpDefinition.class)
public final class Cast extends Conversion implements Elementwise {
  @Override
  public OpId id() {
    return OpId.onnx("Cast").since(6);
  }

  @Override
  DataType target(Operands operands) {
    return DataType.ofOnnxCode(operands.attributes().getInt("to"));
  }

  @Override
  public List<Value> fold(Expansion expansion) {
    return expansion.dataType(0) == target(expansion) ? List.of(expansion.input(0)) : List.of();
  }
}
