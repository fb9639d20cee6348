package io.benday.devices.cpu.loops;

import org.jspecify.annotations.Nullable;

import io.benday.devices.cpu.loops.VectorCode.Local;
import static io.benday.devices.cpu.loops.Lanes.LANES;
import static io.benday.devices.cpu.loops.Lanes.SPECIES;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;

/**
 * Element-wise loops in vector form. Each function has a loop of its own, written when it is first
 * used: an operator that is not a constant would turn vectors into heap objects.
 */
final class VectorMaps extends Maps {
  /** Applies one function to whole vectors. */
  interface Step {
    void run(float[] x, int xAt, float[] y, int yAt, float[] z, int zAt, int count);
  }

  /** Read without a lock, which is safe as a step has no state. At worst one is written twice. */
  private final @Nullable Step[] steps = new Step[Primitive.values().length];

  private VectorMaps() {}

  static Maps create() {
    return new VectorMaps();
  }

  @Override
  public void map(
      Primitive function, float[] x, int xAt, float[] y, int yAt, float[] z, int zAt, int count) {
    int whole = SPECIES.loopBound(count);
    if (whole > 0) {
      stepFor(function).run(x, xAt, y, yAt, z, zAt, whole);
    }
    super.map(function, x, xAt + whole, y, yAt + whole, z, zAt + whole, count - whole);
  }

  @SuppressWarnings("EnumOrdinal") // Only an index.
  private Step stepFor(Primitive function) {
    Step step = steps[function.ordinal()];
    if (step == null) {
      step = VectorCode.implement(Step.class, function.name(), code -> write(code, function));
      steps[function.ordinal()] = step;
    }
    return step;
  }

  private static void write(VectorCode code, Primitive function) {
    Local x = code.nextParameter();
    Local xAt = code.nextParameter();
    Local y = code.nextParameter();
    Local yAt = code.nextParameter();
    Local z = code.nextParameter();
    Local zAt = code.nextParameter();
    Local count = code.nextParameter();
    Local i = code.newInt(code.constant(0));
    code.loop(
        i,
        count,
        LANES,
        () -> {
          Local first = code.newReference(code.load(x, code.plus(xAt, i)));
          Local second = code.newReference(code.load(y, code.plus(yAt, i)));
          code.store(new PrimitiveWriter(code).apply(function, first, second), z, code.plus(zAt, i));
        });
  }

  @Override
  public void select(
      float[] flag,
      int flagAt,
      float[] x,
      int xAt,
      float[] y,
      int yAt,
      float[] z,
      int zAt,
      int count) {
    int whole = SPECIES.loopBound(count);
    for (int i = 0; i < whole; i += LANES) {
      VectorMask<Float> unset = FloatVector.fromArray(SPECIES, flag, flagAt + i).eq(0);
      FloatVector.fromArray(SPECIES, x, xAt + i)
          .blend(FloatVector.fromArray(SPECIES, y, yAt + i), unset)
          .intoArray(z, zAt + i);
    }
    super.select(
        flag, flagAt + whole, x, xAt + whole, y, yAt + whole, z, zAt + whole, count - whole);
  }

  @Override
  public void addProduct(float[] x, int xAt, float[] y, int yAt, float[] z, int zAt, int count) {
    int whole = SPECIES.loopBound(count);
    for (int i = 0; i < whole; i += LANES) {
      FloatVector.fromArray(SPECIES, x, xAt + i)
          .fma(
              FloatVector.fromArray(SPECIES, y, yAt + i),
              FloatVector.fromArray(SPECIES, z, zAt + i))
          .intoArray(z, zAt + i);
    }
    super.addProduct(x, xAt + whole, y, yAt + whole, z, zAt + whole, count - whole);
  }

  @Override
  public void shift(float[] x, int xAt, float term, float[] z, int zAt, int count) {
    int whole = SPECIES.loopBound(count);
    for (int i = 0; i < whole; i += LANES) {
      FloatVector.fromArray(SPECIES, x, xAt + i).add(term).intoArray(z, zAt + i);
    }
    super.shift(x, xAt + whole, term, z, zAt + whole, count - whole);
  }

  @Override
  public void scale(float[] x, int xAt, float factor, float[] z, int zAt, int count) {
    int whole = SPECIES.loopBound(count);
    for (int i = 0; i < whole; i += LANES) {
      FloatVector.fromArray(SPECIES, x, xAt + i).mul(factor).intoArray(z, zAt + i);
    }
    super.scale(x, xAt + whole, factor, z, zAt + whole, count - whole);
  }
}
