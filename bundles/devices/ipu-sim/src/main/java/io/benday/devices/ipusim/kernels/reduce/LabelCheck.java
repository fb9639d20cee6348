package io.benday.devices.ipusim.kernels.reduce;

import io.benday.error.InvalidInputException;
import io.benday.tensor.Tensor;
import io.benday.tile.Indices;
import io.benday.tile.Target;
import io.benday.tile.Vertex;
import java.util.List;
import java.util.OptionalLong;

/**
 * Checks the labels of field 0. Field 1 gets them with 0 for an ignored one, so that each can be
 * looked up, and field 2 says which are not ignored.
 *
 * @param positions where the labels stand among all of them
 */
record LabelCheck(Indices positions, long classes, OptionalLong ignored) implements Vertex {
  /** Worker cycles: a reduction's for starting one row, and for a step of two instructions. */
  private static final int START_CYCLES = 43;

  private static final int CYCLES_PER_LABEL = 9;

  @Override
  public String kind() {
    return "LabelCheck";
  }

  @Override
  public void compute(List<Tensor> fields) {
    for (int i = 0; i < positions.size(); i++) {
      long label = fields.getFirst().getLong(i);
      boolean counts = ignored.isEmpty() || label != ignored.getAsLong();
      if (counts && (label < 0 || label >= classes)) {
        throw new InvalidInputException(
            "label %d at position %d is out of range: with %d classes, labels must be 0 to %d"
                .formatted(label, positions.toArray()[i], classes, classes - 1));
      }
      fields.get(1).setLong(i, counts ? label : 0);
      fields.get(2).setBoolean(i, counts);
    }
  }

  @Override
  public long cycles(Target target) {
    return Target.WORKERS
        * (START_CYCLES + CYCLES_PER_LABEL * Math.ceilDiv(positions.size(), Target.WORKERS));
  }
}
