package io.benday.devices.cpu.loops;

import static io.benday.devices.cpu.loops.Lanes.LANES;
import static io.benday.devices.cpu.loops.Lanes.SPECIES;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;

/**
 * Element-wise loops in vector form. Each function has a loop of its own, with no helper that takes
 * or returns a vector: an operator that is not a constant, or a call that C2 chooses not to inline,
 * turns vectors into heap objects.
 */
final class VectorMaps extends Maps {
  private VectorMaps() {}

  static Maps create() {
    return new VectorMaps();
  }

  @Override
  public void map(
      Primitive function, float[] x, int xAt, float[] y, int yAt, float[] z, int zAt, int count) {
    int whole = SPECIES.loopBound(count);
    switch (function) {
      case ADD -> add(x, xAt, y, yAt, z, zAt, whole);
      case SUB -> sub(x, xAt, y, yAt, z, zAt, whole);
      case MUL -> mul(x, xAt, y, yAt, z, zAt, whole);
      case DIV -> div(x, xAt, y, yAt, z, zAt, whole);
      case MAX -> max(x, xAt, y, yAt, z, zAt, whole);
      case MIN -> min(x, xAt, y, yAt, z, zAt, whole);
      case GREATER -> greater(x, xAt, y, yAt, z, zAt, whole);
      case GREATER_OR_EQUAL -> greaterOrEqual(x, xAt, y, yAt, z, zAt, whole);
      case EQUAL -> equal(x, xAt, y, yAt, z, zAt, whole);
      case SQRT -> sqrt(x, xAt, z, zAt, whole);
      case ABS -> abs(x, xAt, z, zAt, whole);
      case EXP -> exp(x, xAt, 0, z, zAt, whole);
      case ERF -> curve(SCurve.ERF, x, xAt, z, zAt, whole);
      case TANH -> curve(SCurve.TANH, x, xAt, z, zAt, whole);
      case GELU -> curve(SCurve.GELU, x, xAt, z, zAt, whole);
      case GELU_TANH -> curve(SCurve.GELU_TANH, x, xAt, z, zAt, whole);
    }
    super.map(function, x, xAt + whole, y, yAt + whole, z, zAt + whole, count - whole);
  }

  private static void add(float[] x, int xAt, float[] y, int yAt, float[] z, int zAt, int count) {
    for (int i = 0; i < count; i += LANES) {
      FloatVector.fromArray(SPECIES, x, xAt + i)
          .add(FloatVector.fromArray(SPECIES, y, yAt + i))
          .intoArray(z, zAt + i);
    }
  }

  private static void sub(float[] x, int xAt, float[] y, int yAt, float[] z, int zAt, int count) {
    for (int i = 0; i < count; i += LANES) {
      FloatVector.fromArray(SPECIES, x, xAt + i)
          .sub(FloatVector.fromArray(SPECIES, y, yAt + i))
          .intoArray(z, zAt + i);
    }
  }

  private static void mul(float[] x, int xAt, float[] y, int yAt, float[] z, int zAt, int count) {
    for (int i = 0; i < count; i += LANES) {
      FloatVector.fromArray(SPECIES, x, xAt + i)
          .mul(FloatVector.fromArray(SPECIES, y, yAt + i))
          .intoArray(z, zAt + i);
    }
  }

  private static void div(float[] x, int xAt, float[] y, int yAt, float[] z, int zAt, int count) {
    for (int i = 0; i < count; i += LANES) {
      FloatVector.fromArray(SPECIES, x, xAt + i)
          .div(FloatVector.fromArray(SPECIES, y, yAt + i))
          .intoArray(z, zAt + i);
    }
  }

  private static void max(float[] x, int xAt, float[] y, int yAt, float[] z, int zAt, int count) {
    for (int i = 0; i < count; i += LANES) {
      FloatVector.fromArray(SPECIES, x, xAt + i)
          .max(FloatVector.fromArray(SPECIES, y, yAt + i))
          .intoArray(z, zAt + i);
    }
  }

  private static void min(float[] x, int xAt, float[] y, int yAt, float[] z, int zAt, int count) {
    for (int i = 0; i < count; i += LANES) {
      FloatVector.fromArray(SPECIES, x, xAt + i)
          .min(FloatVector.fromArray(SPECIES, y, yAt + i))
          .intoArray(z, zAt + i);
    }
  }

  private static void greater(
      float[] x, int xAt, float[] y, int yAt, float[] z, int zAt, int count) {
    for (int i = 0; i < count; i += LANES) {
      FloatVector.zero(SPECIES)
          .blend(
              1,
              FloatVector.fromArray(SPECIES, x, xAt + i)
                  .compare(VectorOperators.GT, FloatVector.fromArray(SPECIES, y, yAt + i)))
          .intoArray(z, zAt + i);
    }
  }

  private static void greaterOrEqual(
      float[] x, int xAt, float[] y, int yAt, float[] z, int zAt, int count) {
    for (int i = 0; i < count; i += LANES) {
      FloatVector.zero(SPECIES)
          .blend(
              1,
              FloatVector.fromArray(SPECIES, x, xAt + i)
                  .compare(VectorOperators.GE, FloatVector.fromArray(SPECIES, y, yAt + i)))
          .intoArray(z, zAt + i);
    }
  }

  private static void equal(float[] x, int xAt, float[] y, int yAt, float[] z, int zAt, int count) {
    for (int i = 0; i < count; i += LANES) {
      FloatVector.zero(SPECIES)
          .blend(
              1,
              FloatVector.fromArray(SPECIES, x, xAt + i)
                  .compare(VectorOperators.EQ, FloatVector.fromArray(SPECIES, y, yAt + i)))
          .intoArray(z, zAt + i);
    }
  }

  private static void sqrt(float[] x, int xAt, float[] z, int zAt, int count) {
    for (int i = 0; i < count; i += LANES) {
      FloatVector.fromArray(SPECIES, x, xAt + i).sqrt().intoArray(z, zAt + i);
    }
  }

  private static void abs(float[] x, int xAt, float[] z, int zAt, int count) {
    for (int i = 0; i < count; i += LANES) {
      FloatVector.fromArray(SPECIES, x, xAt + i).abs().intoArray(z, zAt + i);
    }
  }

  private static void curve(SCurve curve, float[] x, int xAt, float[] z, int zAt, int count) {
    FloatVector p0 = FloatVector.broadcast(SPECIES, curve.p[0]);
    FloatVector p1 = FloatVector.broadcast(SPECIES, curve.p[1]);
    FloatVector p2 = FloatVector.broadcast(SPECIES, curve.p[2]);
    FloatVector p3 = FloatVector.broadcast(SPECIES, curve.p[3]);
    FloatVector p4 = FloatVector.broadcast(SPECIES, curve.p[4]);
    FloatVector p5 = FloatVector.broadcast(SPECIES, curve.p[5]);
    FloatVector q0 = FloatVector.broadcast(SPECIES, curve.q[0]);
    FloatVector q1 = FloatVector.broadcast(SPECIES, curve.q[1]);
    FloatVector q2 = FloatVector.broadcast(SPECIES, curve.q[2]);
    FloatVector q3 = FloatVector.broadcast(SPECIES, curve.q[3]);
    FloatVector q4 = FloatVector.broadcast(SPECIES, curve.q[4]);
    FloatVector q5 = FloatVector.broadcast(SPECIES, curve.q[5]);
    FloatVector linear = FloatVector.broadcast(SPECIES, curve.linear);
    FloatVector cubic = FloatVector.broadcast(SPECIES, curve.cubic);
    FloatVector limit = FloatVector.broadcast(SPECIES, curve.limit);
    FloatVector lowest = limit.neg();
    VectorMask<Float> gated = FloatVector.broadcast(SPECIES, curve.gated ? 0 : 1).lt(1);
    for (int i = 0; i < count; i += LANES) {
      FloatVector value = FloatVector.fromArray(SPECIES, x, xAt + i);
      FloatVector u = value.mul(value).fma(cubic, linear).mul(value);
      FloatVector t = u.mul(u);
      FloatVector p = p5.fma(t, p4).fma(t, p3).fma(t, p2).fma(t, p1).fma(t, p0);
      FloatVector q = q5.fma(t, q4).fma(t, q3).fma(t, q2).fma(t, q1).fma(t, q0);
      FloatVector s = u.mul(p).div(q).blend(1, limit.lt(value)).blend(-1, value.lt(lowest));
      FloatVector half = value.mul(0.5f);
      s.blend(half.fma(s, half), gated).intoArray(z, zAt + i);
    }
  }

  @Override
  public void exp(float[] x, int xAt, float shift, float[] z, int zAt, int count) {
    int whole = SPECIES.loopBound(count);
    FloatVector c2 = FloatVector.broadcast(SPECIES, Exponential.C2);
    FloatVector c3 = FloatVector.broadcast(SPECIES, Exponential.C3);
    FloatVector c4 = FloatVector.broadcast(SPECIES, Exponential.C4);
    FloatVector c5 = FloatVector.broadcast(SPECIES, Exponential.C5);
    FloatVector c6 = FloatVector.broadcast(SPECIES, Exponential.C6);
    FloatVector one = FloatVector.broadcast(SPECIES, 1);
    FloatVector log2e = FloatVector.broadcast(SPECIES, Exponential.LOG2_E);
    FloatVector rounder = FloatVector.broadcast(SPECIES, Exponential.ROUNDER);
    FloatVector minusHigh = FloatVector.broadcast(SPECIES, -Exponential.LN2_HIGH);
    FloatVector minusLow = FloatVector.broadcast(SPECIES, -Exponential.LN2_LOW);
    FloatVector lowest = FloatVector.broadcast(SPECIES, Exponential.LOWEST);
    FloatVector highest = FloatVector.broadcast(SPECIES, Exponential.HIGHEST);
    for (int i = 0; i < whole; i += LANES) {
      FloatVector value = FloatVector.fromArray(SPECIES, x, xAt + i).sub(shift);
      FloatVector bounded = value.blend(lowest, value.lt(lowest)).blend(highest, highest.lt(value));
      FloatVector rounded = bounded.fma(log2e, rounder);
      FloatVector n = rounded.sub(rounder);
      FloatVector r = n.fma(minusLow, n.fma(minusHigh, bounded));
      FloatVector p = c6.fma(r, c5).fma(r, c4).fma(r, c3).fma(r, c2).fma(r, one).fma(r, one);
      FloatVector halfPower =
          rounded
              .reinterpretAsInts()
              .lanewise(VectorOperators.LSHL, Exponential.MANTISSA_BITS)
              .reinterpretAsFloats();
      p.add(p).mul(halfPower).intoArray(z, zAt + i);
    }
    super.exp(x, xAt + whole, shift, z, zAt + whole, count - whole);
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

  @Override
  public void claimMaxima(
      float[] x,
      int xAt,
      float[] state,
      int pendingAt,
      int bestAt,
      float[] sum,
      int sumAt,
      int count) {
    int whole = SPECIES.loopBound(count);
    for (int i = 0; i < whole; i += LANES) {
      VectorMask<Float> isBest =
          FloatVector.fromArray(SPECIES, x, xAt + i)
              .eq(FloatVector.fromArray(SPECIES, state, bestAt + i));
      FloatVector pending = FloatVector.fromArray(SPECIES, state, pendingAt + i);
      FloatVector before = FloatVector.fromArray(SPECIES, sum, sumAt + i);
      before.blend(before.add(pending), isBest).intoArray(sum, sumAt + i);
      pending.blend(0, isBest).intoArray(state, pendingAt + i);
    }
    super.claimMaxima(
        x,
        xAt + whole,
        state,
        pendingAt + whole,
        bestAt + whole,
        sum,
        sumAt + whole,
        count - whole);
  }
}
