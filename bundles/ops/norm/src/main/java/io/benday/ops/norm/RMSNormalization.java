package io.benday.ops.norm;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Decomposable;
import io.benday.op.Differentiable;
import io.benday.op.Expansion;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Divides the last axes by their root mean square, then scales. */
@Component(service = OpDefinition.class)
public final class RMSNormalization
    implements OpDefinition, PlainKernel, Differentiable, Decomposable {
  @Override
  public OpId id() {
    return OpId.onnx("RMSNormalization").since(23);
  }

  private static Lanes lanes(Operands operands) {
    return Lanes.from(operands.shape(0), operands.attributes().getInt("axis", -1));
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    operands.floating(0);
    Affine.check(operands);
    return List.of(TensorType.inferring(operands.dataType(1), () -> lanes(operands).shape()));
  }

  @Override
  public void evaluate(Invocation call) {
    double epsilon = Moments.epsilon(call);
    Affine.apply(
        call,
        lanes(call).map(call, (lane, _) -> Moments.about(0, lane).standardize(lane, epsilon)));
  }

  @Override
  public void differentiate(Backward pass) {
    Affine.differentiate(pass, Standardization.aboutZero(pass, lanes(pass)));
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    Value unit = Standardization.aboutZero(parts, lanes(parts)).result();
    Value y = parts.mul(unit, Standardization.widen(parts, parts.input(1)));
    return List.of(Standardization.convert(parts, y, parts.dataType(1)));
  }
}
