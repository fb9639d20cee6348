package io.benday.cli.flags;

import static io.benday.cli.command.Checks.require;

import io.benday.cli.files.Slot;
import io.benday.error.InvalidInputException;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.util.Arrays;
import java.util.Random;

/** Makes up data for inputs, the same at every start. */
public final class RandomInputs {
  private final Random random = new Random(0);

  /** An open dimension becomes 1. Integers are 0 or 1, which suits indices and masks alike. */
  public Tensor make(Slot input) {
    if (!(input.type() instanceof TensorType type) || type.dataType() == DataType.STRING) {
      throw new InvalidInputException(
          "cannot make up input '%s' (%s); %s"
              .formatted(input.name(), input.type(), InputFlags.MEND));
    }
    require(
        type.shape().isRanked(),
        "the model states no shape for '%1$s'; give one with --shape %1$s=1x128"
            .formatted(input.name()));
    long[] dims =
        Arrays.stream(type.shape().dimsOrUnknown())
            .map(dim -> dim == Shape.UNKNOWN ? 1 : dim)
            .toArray();
    Tensor tensor = Tensor.zeros(type.withShape(Shape.of(dims)));
    for (long index = 0; index < tensor.size(); index++) {
      tensor.setDouble(
          index, type.dataType().isFloating() ? random.nextGaussian() : random.nextInt(2));
    }
    return tensor;
  }
}
