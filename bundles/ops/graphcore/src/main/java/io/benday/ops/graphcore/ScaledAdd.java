package io.benday.ops.graphcore;

import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Gives scale0 * a + scale1 * b. Inputs 2 and 3, where given, stand for those attributes. */
@Component(service = OpDefinition.class)
public final class ScaledAdd extends GraphcoreOp implements Decomposable {
  private static final int FIRST_SCALE = 2;

  public ScaledAdd() {
    super("ScaledAdd");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    operands.floating(0);
    for (int input = FIRST_SCALE; input < operands.inputCount(); input++) {
      if (operands.has(input) && operands.floating(input).shape().size() != 1) {
        throw operands.invalid("a scale must be one number, but is " + operands.tensor(input));
      }
    }
    return List.of(Pairs.type(operands));
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    return List.of(parts.add(term(parts, 0), term(parts, 1)));
  }

  private static Value term(Expansion parts, int side) {
    Value x = parts.input(side);
    return parts.has(FIRST_SCALE + side)
        ? parts.mul(x, parts.cast(parts.reshape(parts.input(FIRST_SCALE + side)), x.dataType()))
        : parts.scale(x, parts.attributes().getFloat("scale" + side, 1));
  }
}
