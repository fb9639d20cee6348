package io.benday.ops.microsoft;

import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/**
 * GroupNormalization of an image, channels last by default, and SiLU if {@code activation} is 1.
 */
@Component(service = OpDefinition.class)
public final class GroupNorm extends MicrosoftOp {
  public GroupNorm() {
    super("GroupNorm");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    long channels = Checks.dims(operands, 0, "X", 4)[hasChannelsLast(operands) ? 3 : 1];
    Checks.share(operands, channels, Checks.positive(operands, "groups"), "groups");
    Checks.shape(operands, 1, "gamma", channels);
    Checks.shape(operands, 2, "beta", channels);
    long activation = operands.attributes().getInt("activation", 0);
    if (activation != 0 && activation != 1) {
      throw operands.invalid("activation must be 0 or 1, but is " + activation);
    }
    return List.of(operands.floating(0));
  }

  private static boolean hasChannelsLast(Operands operands) {
    return operands.attributes().getFlag("channels_last", true);
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    Precision precision = Precision.of(parts);
    Value x = precision.input(0);
    Value y =
        parts
            .op(
                "GroupNormalization",
                hasChannelsLast(parts) ? parts.transpose(x, 0, 3, 1, 2) : x,
                precision.input(1),
                precision.input(2))
            .with("num_groups", parts.attributes().getInt("groups"))
            .with("epsilon", parts.attributes().getFloat("epsilon", 1e-5f))
            .output();
    if (parts.attributes().getFlag("activation", false)) {
      y = parts.mul(y, parts.apply("Sigmoid", y));
    }
    return List.of(precision.leave(hasChannelsLast(parts) ? parts.transpose(y, 0, 2, 3, 1) : y));
  }
}
