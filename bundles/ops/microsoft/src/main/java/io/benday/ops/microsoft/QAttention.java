package io.benday.ops.microsoft;

import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** {@link Attention} whose input and weights are quantised. Their product is summed exactly. */
@Component(service = OpDefinition.class)
public final class QAttention extends MicrosoftOp {
  private static final int INPUT_SCALE = 3;
  private static final int WEIGHT_SCALE = 4;
  private static final int INPUT_ZERO = 6;
  private static final int WEIGHT_ZERO = 7;

  private static final SelfAttention LAYER =
      new SelfAttention(/* mask= */ 5, /* past= */ 8, SelfAttention.ABSENT, SelfAttention.ABSENT);

  public QAttention() {
    super("QAttention");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    operands.integer(0);
    operands.integer(1);
    operands.floating(WEIGHT_SCALE);
    return LAYER.infer(operands, operands.floating(INPUT_SCALE).dataType());
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    Precision precision = new Precision(parts, parts.dataType(INPUT_SCALE));
    Value sums =
        parts.apply(
            "MatMulInteger",
            parts.input(0),
            parts.input(1),
            parts.has(INPUT_ZERO) ? parts.input(INPUT_ZERO) : null,
            parts.has(WEIGHT_ZERO) ? parts.input(WEIGHT_ZERO) : null);
    Value scale = parts.mul(precision.input(INPUT_SCALE), precision.input(WEIGHT_SCALE));
    return LAYER.attend(precision, parts.mul(precision.enter(sums), scale));
  }
}
