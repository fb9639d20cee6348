package io.benday.ops.microsoft;

import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Adds a bias, then multiplies the first half of the features by Gelu of the second. */
@Component(service = OpDefinition.class)
public final class BiasSplitGelu extends MicrosoftOp {
  public BiasSplitGelu() {
    super("BiasSplitGelu");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    operands.floating(1);
    Checks.perFeature(operands, 1, "bias");
    Shape x = operands.floating(0).shape();
    return List.of(
        TensorType.inferring(
            operands.dataType(0),
            () -> x.withDim(-1, Checks.share(operands, x.dimOrUnknown(-1), 2, "halves"))));
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    Precision precision = Precision.of(parts);
    long half = parts.shape(0).dim(-1) / 2;
    Value sum = parts.add(precision.input(0), precision.input(1));
    List<Value> halves = Spelling.split(parts, sum, half, half);
    return List.of(precision.leave(parts.mul(halves.get(0), parts.apply("Gelu", halves.get(1)))));
  }
}
