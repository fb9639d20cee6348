package io.benday.devices.cpu.loops;

import static io.benday.devices.cpu.loops.Lanes.LANES;
import static io.benday.devices.cpu.loops.Lanes.SPECIES;

import io.benday.devices.cpu.loops.VectorCode.Local;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;

/**
 * Element-wise loops in vector form. Each function has a loop of its own, written when it is in
 * demand: an operator that is not a constant would turn vectors into heap objects.
 */
final class VectorMaps extends Maps {
  /** Applies one function to whole vectors. */
  interface Step {
    void run(float[] x, int xAt, float[] y, int yAt, float[] z, int zAt, int count);
  }

  private static final int EXERCISE_VECTORS = 32;

  final Map<Primitive, Tiered<Step>> steps = new EnumMap<>(Primitive.class);

  private VectorMaps() {
    float[] x = new float[EXERCISE_VECTORS * LANES];
    float[] z = new float[x.length];
    for (Primitive function : Primitive.values()) {
      steps.put(
          function,
          new Tiered<>(
              () ->
                  VectorCode.implement(Step.class, function.name(), code -> write(code, function)),
              (step, turn) -> step.run(x, 0, x, 0, z, 0, (1 + turn % EXERCISE_VECTORS) * LANES)));
    }
  }

  static Maps create() {
    return new VectorMaps();
  }

  @Override
  public void map(
      Primitive function, float[] x, int xAt, float[] y, int yAt, float[] z, int zAt, int count) {
    // A scalar step takes about as long as four multiply-adds in a tile.
    Step step = count < LANES ? null : Objects.requireNonNull(steps.get(function)).find(4L * count);
    int whole = step == null ? 0 : SPECIES.loopBound(count);
    if (step != null) {
      step.run(x, xAt, y, yAt, z, zAt, whole);
    }
    super.map(function, x, xAt + whole, y, yAt + whole, z, zAt + whole, count - whole);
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
          code.store(
              new PrimitiveWriter(code).apply(function, first, second), z, code.plus(zAt, i));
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
