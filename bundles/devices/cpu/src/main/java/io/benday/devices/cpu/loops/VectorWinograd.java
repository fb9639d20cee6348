package io.benday.devices.cpu.loops;

import static io.benday.devices.cpu.loops.Lanes.LANES;
import static io.benday.devices.cpu.loops.Lanes.SPECIES;

import jdk.incubator.vector.FloatVector;

/** Winograd's transforms in vector form. */
final class VectorWinograd extends Winograd {
  private VectorWinograd() {}

  static Winograd create() {
    return new VectorWinograd();
  }

  @Override
  public void transformFilter(
      float[] x, int xAt, int xStep, float[] y, int yAt, int yStep, int count) {
    int whole = SPECIES.loopBound(count);
    for (int i = 0; i < whole; i += LANES) {
      FloatVector g0 = FloatVector.fromArray(SPECIES, x, xAt + i);
      FloatVector g1 = FloatVector.fromArray(SPECIES, x, xAt + xStep + i);
      FloatVector g2 = FloatVector.fromArray(SPECIES, x, xAt + 2 * xStep + i);
      FloatVector ends = g0.add(g2);
      FloatVector even = g0.mul(1f / 24).add(g2.mul(1f / 6));
      FloatVector odd = g1.mul(1f / 12);
      g0.mul(0.25f).intoArray(y, yAt + i);
      ends.add(g1).mul(-1f / 6).intoArray(y, yAt + yStep + i);
      ends.sub(g1).mul(-1f / 6).intoArray(y, yAt + 2 * yStep + i);
      even.add(odd).intoArray(y, yAt + 3 * yStep + i);
      even.sub(odd).intoArray(y, yAt + 4 * yStep + i);
      g2.intoArray(y, yAt + 5 * yStep + i);
    }
    super.transformFilter(x, xAt + whole, xStep, y, yAt + whole, yStep, count - whole);
  }

  @Override
  public void transformInput(
      float[] x, int xAt, int xStep, float[] y, int yAt, int yStep, int count) {
    int whole = SPECIES.loopBound(count);
    for (int i = 0; i < whole; i += LANES) {
      FloatVector d1 = FloatVector.fromArray(SPECIES, x, xAt + xStep + i);
      FloatVector d2 = FloatVector.fromArray(SPECIES, x, xAt + 2 * xStep + i);
      FloatVector d3 = FloatVector.fromArray(SPECIES, x, xAt + 3 * xStep + i);
      FloatVector d4 = FloatVector.fromArray(SPECIES, x, xAt + 4 * xStep + i);
      FloatVector evenAtOne = d4.sub(d2.mul(4));
      FloatVector oddAtOne = d3.sub(d1.mul(4));
      FloatVector evenAtTwo = d4.sub(d2);
      FloatVector odd = d3.sub(d1);
      FloatVector oddAtTwo = odd.add(odd);
      FloatVector.fromArray(SPECIES, x, xAt + i)
          .sub(d2)
          .mul(4)
          .add(evenAtTwo)
          .intoArray(y, yAt + i);
      evenAtOne.add(oddAtOne).intoArray(y, yAt + yStep + i);
      evenAtOne.sub(oddAtOne).intoArray(y, yAt + 2 * yStep + i);
      evenAtTwo.add(oddAtTwo).intoArray(y, yAt + 3 * yStep + i);
      evenAtTwo.sub(oddAtTwo).intoArray(y, yAt + 4 * yStep + i);
      FloatVector.fromArray(SPECIES, x, xAt + 5 * xStep + i)
          .sub(d3)
          .sub(odd.mul(4))
          .intoArray(y, yAt + 5 * yStep + i);
    }
    super.transformInput(x, xAt + whole, xStep, y, yAt + whole, yStep, count - whole);
  }

  @Override
  public void transformOutput(
      float[] x, int xAt, int xStep, float[] y, int yAt, int yStep, int count) {
    int whole = SPECIES.loopBound(count);
    for (int i = 0; i < whole; i += LANES) {
      FloatVector m1 = FloatVector.fromArray(SPECIES, x, xAt + xStep + i);
      FloatVector m2 = FloatVector.fromArray(SPECIES, x, xAt + 2 * xStep + i);
      FloatVector m3 = FloatVector.fromArray(SPECIES, x, xAt + 3 * xStep + i);
      FloatVector m4 = FloatVector.fromArray(SPECIES, x, xAt + 4 * xStep + i);
      FloatVector evenAtOne = m1.add(m2);
      FloatVector oddAtOne = m1.sub(m2);
      FloatVector evenAtTwo = m3.add(m4);
      FloatVector oddAtTwo = m3.sub(m4);
      FloatVector.fromArray(SPECIES, x, xAt + i)
          .add(evenAtOne)
          .add(evenAtTwo)
          .intoArray(y, yAt + i);
      oddAtTwo.add(oddAtTwo).add(oddAtOne).intoArray(y, yAt + yStep + i);
      evenAtTwo.mul(4).add(evenAtOne).intoArray(y, yAt + 2 * yStep + i);
      oddAtTwo
          .mul(8)
          .add(oddAtOne)
          .add(FloatVector.fromArray(SPECIES, x, xAt + 5 * xStep + i))
          .intoArray(y, yAt + 3 * yStep + i);
    }
    super.transformOutput(x, xAt + whole, xStep, y, yAt + whole, yStep, count - whole);
  }
}
