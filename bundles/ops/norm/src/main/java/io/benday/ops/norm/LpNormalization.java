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
import io.benday.tensor.DataType;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.Arrays;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Divides an axis by its L1 or L2 norm. Where the norm is zero, so is the result. */
@Component(service = OpDefinition.class)
public final class LpNormalization
    implements OpDefinition, PlainKernel, Differentiable, Decomposable {
  @Override
  public OpId id() {
    return OpId.onnx("LpNormalization").since(1);
  }

  private static Lanes lanes(Operands operands) {
    return Lanes.along(operands.shape(0), operands.attributes().getInt("axis", -1));
  }

  private static long order(Operands operands) {
    return operands.attributes().getInt("p", 2);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    if (order(operands) != 1 && order(operands) != 2) {
      throw operands.invalid("attribute 'p' must be 1 or 2, but is " + order(operands));
    }
    DataType dataType = operands.floating(0).dataType();
    return List.of(TensorType.inferring(dataType, () -> lanes(operands).shape()));
  }

  @Override
  public void evaluate(Invocation call) {
    boolean euclidean = order(call) == 2;
    double[] y =
        lanes(call)
            .map(
                call,
                (lane, _) -> {
                  double sum = Arrays.stream(lane).map(x -> euclidean ? x * x : Math.abs(x)).sum();
                  double norm = euclidean ? Math.sqrt(sum) : sum;
                  Arrays.setAll(lane, i -> norm == 0 ? 0 : lane[i] / norm);
                });
    call.output(0).setDoubles(y);
  }

  @Override
  public void differentiate(Backward pass) {
    Lanes lanes = lanes(pass);
    Value x = pass.input(0);
    Value y = pass.output(0);
    Value dy = pass.outputGradient(0);
    // The norm's slope along x, whose product with x is the norm itself.
    Value slope = order(pass) == 2 ? y : pass.apply("Sign", x);
    Value norm = lanes.sum(pass, pass.mul(slope, x));
    Value rest = pass.sub(dy, pass.mul(slope, lanes.sum(pass, pass.mul(dy, y))));
    Value zero = pass.scalarLike(x, 0);
    pass.contribute(
        0, pass.apply("Where", pass.apply("Equal", norm, zero), zero, pass.div(rest, norm)));
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    Value x = Standardization.widen(parts, parts.input(0));
    Value norm =
        order(parts) == 2
            ? parts.apply("Sqrt", lanes(parts).sum(parts, parts.mul(x, x)))
            : lanes(parts).sum(parts, parts.apply("Abs", x));
    // Where the norm is 0, this is x * 0 / 1.
    Value isPositive = parts.apply("Sign", norm);
    Value divisor = parts.add(norm, parts.sub(parts.scalarLike(x, 1), isPositive));
    Value y = parts.div(parts.mul(x, isPositive), divisor);
    return List.of(Standardization.convert(parts, y, parts.dataType(0)));
  }
}
