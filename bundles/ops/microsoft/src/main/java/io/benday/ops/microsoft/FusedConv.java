package io.benday.ops.microsoft;

import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.Window;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import java.util.stream.IntStream;
import org.osgi.service.component.annotations.Component;

/** Conv, plus a residual if there is one, and then an activation. */
@Component(service = OpDefinition.class)
public final class FusedConv extends MicrosoftOp {
  private static final int BIAS = 2;
  private static final int RESIDUAL = 3;

  public FusedConv() {
    super("FusedConv");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    Activation.check(operands);
    TensorType result =
        TensorType.inferring(operands.floating(0).dataType(), () -> resultShape(operands));
    Checks.addable(operands, RESIDUAL, "Z", result.shape());
    return List.of(result);
  }

  private static Shape resultShape(Operands operands) {
    Shape x = operands.shape(0);
    Shape weights = operands.shape(1);
    int rank = x.rank();
    if (rank < 3 || weights.rank() != rank) {
      throw operands.invalid(
          "cannot convolve shape %s with weights of shape %s".formatted(x, weights));
    }
    Window window =
        Window.of(operands.attributes(), x.slice(2, rank).dims(), weights.slice(2, rank).dims());
    return Shape.of(x.dimOrUnknown(0), weights.dimOrUnknown(0))
        .concat(Shape.of(IntStream.range(0, rank - 2).mapToLong(window::output).toArray()));
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    Value y =
        parts
            .op("Conv", parts.input(0), parts.input(1), parts.has(BIAS) ? parts.input(BIAS) : null)
            .with(Activation.others(parts))
            .output();
    return List.of(
        Activation.apply(parts, parts.has(RESIDUAL) ? parts.add(y, parts.input(RESIDUAL)) : y));
  }
}
