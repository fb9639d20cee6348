package io.benday.tile.reduce;

import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tile.Indices;
import io.benday.tile.Target;
import io.benday.tile.Vertex;
import io.benday.tile.ops.Reduction;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;

/**
 * Reduces the elements of all fields but the last into the last.
 *
 * @param type that of the inputs
 * @param slots for each input element, the output element that it goes into
 * @param divisor what each result is divided by, to make a mean
 */
record ReduceVertex(Reduction op, DataType type, Indices slots, long outputs, long divisor)
    implements Vertex {
  @Override
  public String kind() {
    return "Reduce";
  }

  @Override
  public void compute(List<Tensor> fields) {
    List<Tensor> inputs = fields.subList(0, fields.size() - 1);
    if (type.isFloating()) {
      reduceFloats(inputs, fields.getLast());
    } else {
      reduceIntegers(inputs, fields.getLast());
    }
  }

  private void reduceFloats(List<Tensor> inputs, Tensor output) {
    double[] totals = new double[(int) outputs];
    Arrays.fill(totals, Arithmetic.floatStart(op));
    long[] slotOf = slots.toArray();
    int next = 0;
    for (Tensor input : inputs) {
      for (double x : input.toDoubleArray()) {
        int slot = (int) slotOf[next++];
        totals[slot] = Arithmetic.accumulate(op, totals[slot], x);
      }
    }
    Arrays.setAll(totals, slot -> totals[slot] / divisor);
    output.setDoubles(totals);
  }

  private void reduceIntegers(List<Tensor> inputs, Tensor output) {
    long[] totals = new long[(int) outputs];
    Arrays.fill(totals, Arithmetic.integerStart(op, type));
    long[] slotOf = slots.toArray();
    int next = 0;
    for (Tensor input : inputs) {
      for (long x : input.toLongArray()) {
        int slot = (int) slotOf[next++];
        totals[slot] = Arithmetic.accumulate(op, type, totals[slot], x);
      }
    }
    long by = Math.max(1, divisor);
    for (int slot = 0; slot < totals.length; slot++) {
      output.setLong(
          slot, type.isUnsigned() ? Long.divideUnsigned(totals[slot], by) : totals[slot] / by);
    }
  }

  @Override
  public long cycles(Target target) {
    LongSummaryStatistics rows = new LongSummaryStatistics();
    slots.forEachRun(
        (_, count, step) ->
            rows.accept(
                step == 0 || step == 1 ? ReduceCycles.vectors(target, type, count) : count));
    boolean plain = op == Reduction.MEAN || op == Arithmetic.ofPartials(op);
    return ReduceCycles.of(
        ReduceCycles.vectors(target, type, outputs),
        rows.getCount(),
        rows.getSum(),
        plain ? ReduceCycles.PLAIN : ReduceCycles.COMPOUND);
  }
}
