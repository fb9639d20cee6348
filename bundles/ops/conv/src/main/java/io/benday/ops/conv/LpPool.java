package io.benday.ops.conv;

import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** The p-norm of each window. */
@Component(service = OpDefinition.class)
public final class LpPool extends PowerPool {
  @Override
  public OpId id() {
    return OpId.onnx("LpPool").since(1);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    TensorType x = operands.floating(0);
    return List.of(x.withShape(Pooling.of(operands.attributes(), x.shape()).output()));
  }

  /** A window that hangs over the edge has fewer elements, so each is given its own count. */
  @Override
  Value sum(Expansion parts, Value powers) {
    Attributes window = parts.attributes().without("p");
    Pooling pooling = Pooling.of(window, parts.shape(0));
    Shape windows = Shape.of(Shape.of(Images.spatial(pooling.output())).dims());
    Tensor counts = Tensor.of(new Taps(pooling.window()).coverage(/* withPads= */ false));
    Value means = parts.op("AveragePool", powers).with(window).output();
    return parts.mul(means, parts.constant(counts.reshape(windows).cast(powers.dataType())));
  }
}
