package io.benday.ops.recurrent;

import io.benday.error.InvalidInputException;
import io.benday.ir.OpId;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/**
 * Turns the lengths of a batch of sequences into bool [steps, batch, 1], true inside each sequence.
 * A comparison would give the same, but would let a wrong length pass.
 */
@Component(service = OpDefinition.class)
public final class SequenceMask implements OpDefinition, PlainKernel {
  static final OpId ID = OpId.benday("SequenceMask");

  @Override
  public OpId id() {
    return ID;
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    Shape lengths = operands.integer(0).shape();
    long batch = lengths.isRanked() ? lengths.dimOrUnknown(0) : Shape.UNKNOWN;
    return List.of(TensorType.of(DataType.BOOL, operands.attributes().getInt("steps"), batch, 1));
  }

  @Override
  public void evaluate(Invocation call) {
    long steps = call.attributes().getInt("steps");
    long[] lengths = call.input(0).toLongArray();
    for (int row = 0; row < lengths.length; row++) {
      if (lengths[row] < 0 || lengths[row] > steps) {
        throw new InvalidInputException(
            "sequence_lens holds %d at position %d: with %d steps, lengths must be 0 to %d"
                .formatted(lengths[row], row, steps, steps));
      }
      for (long step = 0; step < lengths[row]; step++) {
        call.output(0).setBoolean(step * lengths.length + row, true);
      }
    }
  }
}
