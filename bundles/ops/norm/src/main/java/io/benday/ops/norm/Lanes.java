package io.benday.ops.norm;

import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.op.Invocation;
import io.benday.tensor.ElementMap;
import io.benday.tensor.Shape;
import java.util.Arrays;
import java.util.PrimitiveIterator;
import java.util.function.IntPredicate;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * A tensor divided into the sets of elements that are normalised together. A lane spans some of the
 * axes, and there is one for each position on the others.
 */
final class Lanes {
  private final Shape shape;
  private final long[] axes;

  private Lanes(Shape shape, long[] axes) {
    this.shape = shape;
    this.axes = axes;
  }

  /** Returns the lanes that span the axes for which the test holds. */
  static Lanes spanning(Shape shape, IntPredicate axes) {
    return new Lanes(shape, IntStream.range(0, shape.rank()).filter(axes).asLongStream().toArray());
  }

  static Lanes along(Shape shape, long axis) {
    return new Lanes(shape, new long[] {shape.axis(axis)});
  }

  /** Returns the lanes that span an axis and all after it. */
  static Lanes from(Shape shape, long axis) {
    return new Lanes(shape, LongStream.range(shape.axis(axis), shape.rank()).toArray());
  }

  Shape shape() {
    return shape;
  }

  /** Returns the number of elements in a lane. */
  long length() {
    return Shape.of(Arrays.stream(axes).map(axis -> shape.dim((int) axis)).toArray()).size();
  }

  /** Returns the shape with one element for each lane, which broadcasts to the whole. */
  Shape statisticsShape() {
    long[] dims = shape.dimsOrUnknown();
    Arrays.stream(axes).forEach(axis -> dims[(int) axis] = 1);
    return Shape.of(dims);
  }

  /** Returns input 0's elements, after an action has changed each lane, given with its number. */
  double[] map(Invocation call, ObjIntConsumer<double[]> action) {
    LongStream others =
        LongStream.range(0, shape.rank()).filter(axis -> Arrays.binarySearch(axes, axis) < 0);
    ElementMap laneByLane =
        ElementMap.dense(shape).permute(LongStream.concat(others, Arrays.stream(axes)).toArray());
    PrimitiveIterator.OfLong reads = laneByLane.indices();
    PrimitiveIterator.OfLong writes = laneByLane.indices();
    double[] data = call.input(0).toDoubleArray();
    double[] lane = new double[Math.toIntExact(length())];
    long count = statisticsShape().size();
    for (int number = 0; number < count; number++) {
      call.checkCancelled();
      for (int i = 0; i < lane.length; i++) {
        lane[i] = data[(int) reads.nextLong()];
      }
      action.accept(lane, number);
      for (double element : lane) {
        data[(int) writes.nextLong()] = element;
      }
    }
    return data;
  }

  /** Emits each lane's sum, in the {@linkplain #statisticsShape statistics' shape}. */
  Value sum(Emitter emitter, Value value) {
    return emitter.reduceSum(value, /* keepDims= */ true, axes);
  }

  /** Emits each lane's mean, in the {@linkplain #statisticsShape statistics' shape}. */
  Value mean(Emitter emitter, Value value) {
    return emitter.apply("ReduceMean", value, emitter.longs(axes));
  }
}
