package io.benday.ops.microsoft;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.Shape;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Gemm, and then an activation. */
@Component(service = OpDefinition.class)
public final class FusedGemm extends MicrosoftOp {
  public FusedGemm() {
    super("FusedGemm");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    Activation.check(operands);
    int rowAxis = operands.attributes().getFlag("transA", false) ? 1 : 0;
    int columnAxis = operands.attributes().getFlag("transB", false) ? 0 : 1;
    long rows = Checks.dims(operands, 0, "A", 2)[rowAxis];
    long columns = Checks.dims(operands, 1, "B", 2)[columnAxis];
    return List.of(operands.floating(0).withShape(Shape.of(rows, columns)));
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    Value product =
        parts.op(OpId.onnx("Gemm"), parts.node().inputs()).with(Activation.others(parts)).output();
    return List.of(Activation.apply(parts, product));
  }
}
