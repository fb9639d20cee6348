package io.benday.benchmarks;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** The most that one core can do: twelve chains of fused multiply-adds that touch no memory. */
@State(Scope.Benchmark)
public class PeakBenchmark {
  private static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;
  private static final int CHAINS = 12;
  private static final int TURNS = 10_000;

  private final float[] sums = new float[CHAINS * SPECIES.length()];

  static double operations() {
    return 2.0 * CHAINS * TURNS * SPECIES.length();
  }

  @Benchmark
  public void run() {
    int lanes = SPECIES.length();
    FloatVector half = FloatVector.broadcast(SPECIES, 0.5f);
    FloatVector s0 = FloatVector.fromArray(SPECIES, sums, 0);
    FloatVector s1 = FloatVector.fromArray(SPECIES, sums, lanes);
    FloatVector s2 = FloatVector.fromArray(SPECIES, sums, 2 * lanes);
    FloatVector s3 = FloatVector.fromArray(SPECIES, sums, 3 * lanes);
    FloatVector s4 = FloatVector.fromArray(SPECIES, sums, 4 * lanes);
    FloatVector s5 = FloatVector.fromArray(SPECIES, sums, 5 * lanes);
    FloatVector s6 = FloatVector.fromArray(SPECIES, sums, 6 * lanes);
    FloatVector s7 = FloatVector.fromArray(SPECIES, sums, 7 * lanes);
    FloatVector s8 = FloatVector.fromArray(SPECIES, sums, 8 * lanes);
    FloatVector s9 = FloatVector.fromArray(SPECIES, sums, 9 * lanes);
    FloatVector s10 = FloatVector.fromArray(SPECIES, sums, 10 * lanes);
    FloatVector s11 = FloatVector.fromArray(SPECIES, sums, 11 * lanes);
    for (int turn = 0; turn < TURNS; turn++) {
      s0 = half.fma(half, s0);
      s1 = half.fma(half, s1);
      s2 = half.fma(half, s2);
      s3 = half.fma(half, s3);
      s4 = half.fma(half, s4);
      s5 = half.fma(half, s5);
      s6 = half.fma(half, s6);
      s7 = half.fma(half, s7);
      s8 = half.fma(half, s8);
      s9 = half.fma(half, s9);
      s10 = half.fma(half, s10);
      s11 = half.fma(half, s11);
    }
    s0.add(s1)
        .add(s2)
        .add(s3)
        .add(s4)
        .add(s5)
        .add(s6)
        .add(s7)
        .add(s8)
        .add(s9)
        .add(s10)
        .add(s11)
        .mul(0)
        .intoArray(sums, 0);
  }
}
