package io.benday.ops.microsoft;

import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.Shape;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/**
 * Adds a bias, and takes the softmax over all axes from {@code axis} on. Those axes make a row. The
 * bias has fewer rows: each serves a run of neighbours if {@code is_inner_broadcast}, and otherwise
 * they repeat in turn.
 */
@Component(service = OpDefinition.class)
public final class BiasSoftmax extends MicrosoftOp {
  public BiasSoftmax() {
    super("BiasSoftmax");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    operands.typed(1, operands.dataType(0));
    return List.of(operands.floating(0));
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    Shape x = parts.shape(0);
    long row = x.size(x.axis(parts.attributes().getInt("axis", 1)), x.rank());
    long biasSize = parts.shape(1).size();
    if (x.size() == 0) {
      return List.of(parts.input(0));
    }
    if (biasSize == 0 || biasSize % row != 0 || x.size() % biasSize != 0) {
      throw parts.invalid(
          "a bias of shape %s does not repeat over rows of %d elements in shape %s"
              .formatted(parts.shape(1), row, x));
    }
    Precision precision = Precision.of(parts);
    long biasRows = biasSize / row;
    long run = parts.attributes().getFlag("is_inner_broadcast", false) ? x.size() / biasSize : 1;
    Value sum =
        parts.add(
            parts.reshape(precision.input(0), -1, biasRows, run, row),
            parts.reshape(precision.input(1), biasRows, 1, row));
    return List.of(precision.leave(parts.reshape(parts.apply("Softmax", sum), x.dims())));
  }
}
