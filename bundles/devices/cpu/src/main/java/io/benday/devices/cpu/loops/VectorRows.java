package io.benday.devices.cpu.loops;

import static io.benday.devices.cpu.loops.Lanes.LANES;
import static io.benday.devices.cpu.loops.Lanes.SPECIES;

import io.benday.cpu.Span;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShuffle;

/**
 * Row loops in vector form. Lanes are summed by rotating them onto each other, because {@code
 * reduceLanes(ADD)} may change its order, and so its rounding, when the JIT compiles it.
 */
final class VectorRows extends Rows {
  private static final VectorShuffle<Float> BY_1 = rotation(1);
  private static final VectorShuffle<Float> BY_2 = rotation(2);
  private static final VectorShuffle<Float> BY_4 = rotation(4);
  private static final VectorShuffle<Float> BY_8 = rotation(8);

  private VectorRows() {}

  static Rows create() {
    return new VectorRows();
  }

  private static VectorShuffle<Float> rotation(int lanes) {
    return VectorShuffle.fromOp(SPECIES, lane -> (lane + lanes) % LANES);
  }

  @Override
  public float sum(float[] x, int at, int count) {
    int whole = SPECIES.loopBound(count);
    FloatVector sums = FloatVector.zero(SPECIES);
    for (int i = 0; i < whole; i += LANES) {
      sums = sums.add(FloatVector.fromArray(SPECIES, x, at + i));
    }
    return sumLanes(sums) + super.sum(x, at + whole, count - whole);
  }

  @Override
  public float squaredDistance(float[] x, int at, float centre, int count) {
    int whole = SPECIES.loopBound(count);
    FloatVector sums = FloatVector.zero(SPECIES);
    for (int i = 0; i < whole; i += LANES) {
      FloatVector distance = FloatVector.fromArray(SPECIES, x, at + i).sub(centre);
      sums = sums.add(distance.mul(distance));
    }
    return sumLanes(sums) + super.squaredDistance(x, at + whole, centre, count - whole);
  }

  private static float sumLanes(FloatVector lanes) {
    FloatVector sums = lanes.add(lanes.rearrange(BY_1));
    sums = LANES > 2 ? sums.add(sums.rearrange(BY_2)) : sums;
    sums = LANES > 4 ? sums.add(sums.rearrange(BY_4)) : sums;
    sums = LANES > 8 ? sums.add(sums.rearrange(BY_8)) : sums;
    float sum = sums.lane(0);
    for (int lane = 16; lane < LANES; lane += 16) {
      sum += sums.lane(lane);
    }
    return sum;
  }

  @Override
  public float max(float[] x, int at, int count) {
    int whole = SPECIES.loopBound(count);
    FloatVector best = FloatVector.broadcast(SPECIES, super.max(x, at + whole, count - whole));
    for (int i = 0; i < whole; i += LANES) {
      FloatVector next = FloatVector.fromArray(SPECIES, x, at + i);
      best = best.blend(next, best.lt(next));
    }
    return best.reduceLanes(VectorOperators.MAX);
  }

  @Override
  float extreme(boolean largest, float[] x, int at, int count) {
    if (count < LANES) {
      return super.extreme(largest, x, at, count);
    }
    // Negated for the minimum, so that one loop serves both. The last vector overlaps.
    float sign = largest ? 1 : -1;
    FloatVector best = FloatVector.fromArray(SPECIES, x, at + count - LANES).mul(sign);
    for (int i = 0; i < count - LANES; i += LANES) {
      best = best.max(FloatVector.fromArray(SPECIES, x, at + i).mul(sign));
    }
    return sign * best.reduceLanes(VectorOperators.MAX);
  }

  @Override
  public void normalise(
      float[] x, int xAt, float centre, float factor, Span gains, float[] z, int zAt, int count) {
    int whole = SPECIES.loopBound(count);
    float[] affine = gains.array();
    int gainAt = gains.offset();
    for (int i = 0; i < whole; i += LANES) {
      FloatVector.fromArray(SPECIES, x, xAt + i)
          .sub(centre)
          .mul(factor)
          .fma(
              FloatVector.fromArray(SPECIES, affine, gainAt + i),
              FloatVector.fromArray(SPECIES, affine, gainAt + count + i))
          .intoArray(z, zAt + i);
    }
    normaliseFrom(whole, x, xAt, centre, factor, gains, z, zAt, count);
  }

  @Override
  public float scaleAndAdd(float[] x, int xAt, float scale, float[] y, int yAt, int count) {
    int whole = SPECIES.loopBound(count);
    FloatVector scales = FloatVector.broadcast(SPECIES, scale);
    FloatVector best =
        FloatVector.broadcast(
            SPECIES, super.scaleAndAdd(x, xAt + whole, scale, y, yAt + whole, count - whole));
    for (int i = 0; i < whole; i += LANES) {
      FloatVector next =
          FloatVector.fromArray(SPECIES, x, xAt + i)
              .fma(scales, FloatVector.fromArray(SPECIES, y, yAt + i));
      next.intoArray(x, xAt + i);
      best = best.blend(next, best.lt(next));
    }
    return best.reduceLanes(VectorOperators.MAX);
  }
}
