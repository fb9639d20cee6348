package io.benday.tile.pooling;

import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tile.Target;
import io.benday.tile.Vertex;
import io.benday.tile.reduce.Block;
import io.benday.tile.reduce.ReduceCycles;
import java.util.List;

/**
 * Hands the gradients of a patch's windows, field 0, to their elements, and writes those of one
 * block to field 1. For a maximum, field 2 is the patch's input.
 */
record PoolGradientVertex(Pool pool, DataType type, Patch patch, Block block) implements Vertex {
  @Override
  public String kind() {
    return pool.averages() ? "AveragePoolGradient" : "MaxPoolGradient";
  }

  @Override
  public void compute(List<Tensor> fields) {
    double[] dy = fields.getFirst().toDoubleArray();
    double[] x = pool.averages() ? new double[0] : fields.get(2).toDoubleArray();
    Block input = patch.input();
    double[] sums = new double[input.size()];
    patch.forEachWindow(
        (number, taps, withPads) -> {
          if (pool.averages()) {
            for (int tap : taps) {
              sums[tap] += dy[number] / (pool == Pool.AVERAGE ? taps.length : withPads);
            }
          } else if (taps.length > 0) {
            sums[Patch.firstMaximum(x, taps)] += dy[number];
          }
        });
    for (int position = 0; position < block.size(); position++) {
      long[] place = Patch.placeOf(block, position);
      long at = 0;
      for (int axis = 0; axis < place.length; axis++) {
        at = at * input.length(axis) + place[axis] - input.from(axis);
      }
      fields.get(1).setDouble(position, sums[(int) at]);
    }
  }

  /** It finds what the forward vertex found, and then goes over the elements again. */
  @Override
  public long cycles(Target target) {
    long vectors = ReduceCycles.vectors(target, type, block.size());
    return patch.cycles(target, type, pool) + ReduceCycles.of(0, 0, vectors, ReduceCycles.PLAIN);
  }
}
