package io.benday.tile.pooling;

import io.benday.op.Window;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tile.Target;
import io.benday.tile.Vertex;
import io.benday.tile.ops.Reduction;
import io.benday.tile.reduce.Arithmetic;
import java.util.List;

/** Pools a patch's input, field 0, into an element of field 1 for each window. */
record PoolVertex(Pool pool, DataType type, Patch patch) implements Vertex {
  @Override
  public String kind() {
    return pool.averages() ? "AveragePool" : pool == Pool.MAX ? "MaxPool" : "MaxPoolIndex";
  }

  @Override
  public void compute(List<Tensor> fields) {
    Tensor input = fields.getFirst();
    Tensor y = fields.getLast();
    double[] x = input.toDoubleArray();
    patch.forEachWindow(
        (number, taps, withPads) -> {
          if (pool.averages()) {
            double sum = 0;
            for (int tap : taps) {
              sum += x[tap];
            }
            y.setDouble(number, sum / Math.max(1, pool == Pool.AVERAGE ? taps.length : withPads));
            return;
          }
          int best = Patch.firstMaximum(x, taps);
          if (pool != Pool.MAX) {
            y.setLong(number, best < 0 ? -1 : indexOf(best));
          } else if (best >= 0) {
            y.copyFrom(number, input, best, 1);
          } else if (type.isFloating()) {
            y.setDouble(number, Arithmetic.floatStart(Reduction.MAX));
          } else {
            y.setLong(number, Arithmetic.integerStart(Reduction.MAX, type));
          }
        });
  }

  /** Returns where a tap lies in the whole input. */
  private long indexOf(int tap) {
    long[] place = Patch.placeOf(patch.input(), tap);
    Window window = patch.window();
    long index = place[0];
    for (int step = 0; step < window.rank(); step++) {
      int axis = pool == Pool.INDEX ? step : window.rank() - 1 - step;
      index = index * window.input(axis) + place[axis + 1];
    }
    return index;
  }

  @Override
  public long cycles(Target target) {
    return patch.cycles(target, type, pool);
  }
}
