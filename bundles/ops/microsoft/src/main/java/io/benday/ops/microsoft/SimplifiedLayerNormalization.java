package io.benday.ops.microsoft;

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
import java.util.stream.LongStream;
import org.osgi.service.component.annotations.Component;

/**
 * ONNX Runtime's forerunner of RMSNormalization, which it writes in the standard domain at any
 * opset. The inverse root mean square is an optional output.
 */
@Component(service = OpDefinition.class)
public final class SimplifiedLayerNormalization implements OpDefinition, Decomposable {
  @Override
  public OpId id() {
    return OpId.onnx("SimplifiedLayerNormalization").since(1);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    Shape x = operands.floating(0).shape();
    Checks.addable(operands, 1, "scale", x);
    return List.of(
        operands.floating(1).withShape(x),
        TensorType.inferring(stashType(operands), () -> statisticsShape(operands)));
  }

  private static DataType stashType(Operands operands) {
    return DataType.ofOnnxCode(operands.attributes().getInt("stash_type", 1));
  }

  private static long[] axes(Operands operands) {
    Shape x = operands.shape(0);
    return LongStream.range(x.axis(operands.attributes().getInt("axis", -1)), x.rank()).toArray();
  }

  private static Shape statisticsShape(Operands operands) {
    Shape shape = operands.shape(0);
    for (long axis : axes(operands)) {
      shape = shape.withDim((int) axis, 1);
    }
    return shape;
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    Precision precision = new Precision(parts, parts.dataType(1));
    Value x = precision.input(0);
    Value inverse = Norms.inverseRms(parts, x, 1e-5f, axes(parts));
    Value y = parts.mul(parts.mul(x, inverse), precision.input(1));
    return List.of(precision.leave(y), precision.convert(inverse, stashType(parts)));
  }
}
