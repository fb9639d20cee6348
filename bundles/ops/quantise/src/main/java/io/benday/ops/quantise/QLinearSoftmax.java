package io.benday.ops.quantise;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import org.osgi.service.component.annotations.Component;

/** Softmax on a quantised tensor, by the rules of the opset that an attribute names. */
@Component(service = OpDefinition.class)
public final class QLinearSoftmax extends QuantisedUnaryOp {
  @Override
  public OpId id() {
    return microsoft("QLinearSoftmax");
  }

  @Override
  Value apply(Expansion node, Value real) {
    int opset = Math.clamp(node.attributes().getInt("opset"), 1, OpId.DEFAULT_OPSET);
    return node.op(OpId.onnx("Softmax").since(opset), real)
        .with("axis", node.attributes().getInt("axis", -1))
        .output();
  }
}
