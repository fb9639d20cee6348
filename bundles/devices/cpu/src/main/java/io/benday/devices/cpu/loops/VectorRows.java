package io.benday.devices.cpu.loops;

import static io.benday.devices.cpu.loops.Lanes.LANES;
import static io.benday.devices.cpu.loops.Lanes.SPECIES;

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
    float sum = sums.lane(0);
    for (int lane = 8; lane < LANES; lane += 8) {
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
  public void normalise(
      float[] x,
      int xAt,
      float centre,
      float factor,
      float[] gain,
      int gainAt,
      float[] z,
      int zAt,
      int count) {
    int whole = SPECIES.loopBound(count);
    for (int i = 0; i < whole; i += LANES) {
      FloatVector.fromArray(SPECIES, x, xAt + i)
          .sub(centre)
          .mul(factor)
          .mul(FloatVector.fromArray(SPECIES, gain, gainAt + i))
          .intoArray(z, zAt + i);
    }
    super.normalise(
        x, xAt + whole, centre, factor, gain, gainAt + whole, z, zAt + whole, count - whole);
  }
}
