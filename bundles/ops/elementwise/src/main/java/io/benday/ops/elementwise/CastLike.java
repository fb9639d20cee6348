package io.benday.ops.elementwise;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Converts to the element type of the second input, whose data it never reads. */
@Component(service = OpDefinition.class)
public final class CastLike extends Conversion {
  @Override
  public OpId id() {
    return OpId.onnx("CastLike").since(15);
  }

  @Override
  DataType target(Operands operands) {
    return operands.dataType(1);
  }

  @Override
  public List<Value> fold(Expansion expansion) {
    Value x = expansion.input(0);
    DataType target = target(expansion);
    if (x.dataType() == target) {
      return List.of(x);
    }
    if (!target.isNarrow()) {
      return List.of(expansion.cast(x, target));
    }
    OpId cast = OpId.onnx("Cast").since(expansion.opset());
    return List.of(
        expansion.op(cast, x).with(expansion.attributes()).with("to", target.onnxCode()).output());
  }
}
