package io.benday.tile.elementwise;

import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tile.Target;
import io.benday.tile.Vertex;
import java.util.List;

/**
 * Writes a stretch of the SplitMix64 sequence, as floats in [0, 1), to field 0. The sequence's seed
 * is a hash of the key in field 1, if there is one.
 *
 * @param first where the stretch starts in the sequence
 */
public record NoiseVertex(long first, long size) implements Vertex {
  private static final long GAMMA = 0x9e3779b97f4a7c15L;

  /** Tiles multiply 32 bits at a time, and a number takes two products of 64. */
  private static final int CYCLES_PER_NUMBER = 20;

  @Override
  public String kind() {
    return "UniformNoise1D";
  }

  @Override
  public void compute(List<Tensor> fields) {
    long hash = 0;
    for (long word : fields.size() > 1 ? fields.get(1).toLongArray() : new long[0]) {
      hash = scramble(hash + GAMMA) ^ word;
    }
    long seed = scramble(hash);
    for (long i = 0; i < size; i++) {
      long top24Bits = scramble(seed + GAMMA * (first + i + 1)) >>> 40;
      fields.getFirst().setDouble(i, 0x1p-24 * (double) top24Bits);
    }
  }

  private static long scramble(long state) {
    long once = 0xbf58476d1ce4e5b9L * (state ^ (state >>> 30));
    long twice = 0x94d049bb133111ebL * (once ^ (once >>> 27));
    return twice ^ (twice >>> 31);
  }

  @Override
  public long cycles(Target target) {
    return new Loops(DataType.FLOAT32, 1, CYCLES_PER_NUMBER).dense1d(size);
  }
}
