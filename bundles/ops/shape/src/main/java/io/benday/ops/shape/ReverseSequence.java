package io.benday.ops.shape;

import io.benday.error.InvalidInputException;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import org.osgi.service.component.annotations.Component;

/** Reverses the first steps of each sequence in a batch: as many as its length says. */
@Component(service = OpDefinition.class)
public final class ReverseSequence extends Rearrangement {
  private static final int LENGTHS = 1;

  @Override
  public OpId id() {
    return OpId.onnx("ReverseSequence").since(10);
  }

  @Override
  Shape outputShape(Operands operands) {
    int batchAxis = batchAxis(operands);
    Shape input = operands.shape(0);
    if (input.rank() < 2) {
      throw operands.invalid("the input needs rank 2 or more, but has shape " + input);
    }
    Shape lengths = operands.integer(LENGTHS).shape();
    if (!lengths.isCompatibleWith(Shape.of(input.dimOrUnknown(batchAxis)))) {
      throw operands.invalid(
          "lengths of shape %s do not fit batch axis %d of shape %s"
              .formatted(lengths, batchAxis, input));
    }
    return input;
  }

  @Override
  public void evaluate(Invocation call) {
    Tensor x = call.input(0);
    Tensor y = call.output(0);
    Tensor lengths = call.input(LENGTHS);
    int batchAxis = batchAxis(call);
    long steps = x.shape().dim(1 - batchAxis);
    long batchStride = x.shape().strides()[batchAxis];
    long stepStride = x.shape().strides()[1 - batchAxis];
    long run = x.shape().size(2, x.shape().rank());
    for (long sequence = 0; sequence < lengths.size(); sequence++) {
      long length = lengths.getLong(sequence);
      if (length < 0 || length > steps) {
        throw new InvalidInputException(
            "length %d of sequence %d is out of range for %d steps"
                .formatted(length, sequence, steps));
      }
      long start = sequence * batchStride;
      for (long step = 0; step < steps; step++) {
        long source = step < length ? length - 1 - step : step;
        y.copyFrom(start + step * stepStride, x, start + source * stepStride, run);
      }
    }
  }

  /** The op undoes itself. */
  @Override
  Value gradient(Backward pass, Value dy) {
    return repeatOn(pass, dy);
  }

  private static int batchAxis(Operands operands) {
    long batch = operands.attributes().getInt("batch_axis", 1);
    long time = operands.attributes().getInt("time_axis", 0);
    if ((batch != 0 && batch != 1) || time != 1 - batch) {
      throw operands.invalid(
          "batch_axis and time_axis must be 0 and 1 in either order, but are %d and %d"
              .formatted(batch, time));
    }
    return (int) batch;
  }
}
