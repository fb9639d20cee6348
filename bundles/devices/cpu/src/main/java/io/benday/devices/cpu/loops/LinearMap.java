package io.benday.devices.cpu.loops;

import io.benday.devices.cpu.loops.VectorCode.Expression;
import io.benday.devices.cpu.loops.VectorCode.Local;
import java.util.Arrays;

/** A small constant matrix, applied across runs of floats: run i of y is a sum of x's runs. */
public final class LinearMap {
  /** The written form. The last vector of a run overlaps the one before it. */
  interface Code {
    void run(float[] x, int xAt, int xStep, float[] y, int yAt, int yStep, int count);
  }

  private static final int EXERCISE_VECTORS = 24;

  private final float[][] matrix;
  final Tiered<Code> code;

  /** Takes the rows, each of which has a factor that is not 0. */
  public LinearMap(float[]... matrix) {
    this.matrix = matrix;
    int lanes = Simd.TILES.lanes();
    float[] zeros = new float[(EXERCISE_VECTORS + 1) * lanes];
    this.code =
        new Tiered<>(
            () -> VectorCode.implement(Code.class, "LinearMap", this::write),
            (loop, turn) ->
                loop.run(zeros, 0, 0, zeros, 0, 0, lanes + 7 * turn % (EXERCISE_VECTORS * lanes)));
  }

  public int inputs() {
    return matrix[0].length;
  }

  public int outputs() {
    return matrix.length;
  }

  public LinearMap transposed() {
    float[][] turned = new float[inputs()][outputs()];
    for (int i = 0; i < outputs(); i++) {
      for (int j = 0; j < inputs(); j++) {
        turned[j][i] = matrix[i][j];
      }
    }
    return new LinearMap(turned);
  }

  /**
   * Each side's runs have {@code count} floats and start a step apart. The sides do not overlap.
   */
  public void apply(float[] x, int xAt, int xStep, float[] y, int yAt, int yStep, int count) {
    Code loop = count < Simd.TILES.lanes() ? null : code.find((long) count * inputs() * outputs());
    if (loop != null) {
      loop.run(x, xAt, xStep, y, yAt, yStep, count);
    } else {
      applyPlainly(x, xAt, xStep, y, yAt, yStep, count);
    }
  }

  void applyPlainly(float[] x, int xAt, int xStep, float[] y, int yAt, int yStep, int count) {
    for (int i = 0; i < outputs(); i++) {
      int to = yAt + i * yStep;
      Arrays.fill(y, to, to + count, 0);
      for (int j = 0; j < inputs(); j++) {
        if (matrix[i][j] != 0) {
          addMultiple(x, xAt + j * xStep, matrix[i][j], y, to, count);
        }
      }
    }
  }

  private static void addMultiple(float[] x, int xAt, float factor, float[] y, int yAt, int count) {
    for (int k = 0; k < count; k++) {
      y[yAt + k] = Simd.multiplyAdd(x[xAt + k], factor, y[yAt + k]);
    }
  }

  private void write(VectorCode code) {
    Local x = code.nextParameter();
    Local xAt = code.nextParameter();
    Local xStep = code.nextParameter();
    Local y = code.nextParameter();
    Local yAt = code.nextParameter();
    Local yStep = code.nextParameter();
    Local count = code.nextParameter();
    int lanes = Simd.TILES.lanes();
    Local last = code.newInt(code.plus(count, -lanes));
    Local k = code.newInt(code.constant(0));
    code.loop(
        k,
        count,
        lanes,
        () -> {
          Local at = code.newInt(code.least(k, last));
          Local[] runs = new Local[inputs()];
          for (int j = 0; j < runs.length; j++) {
            runs[j] =
                code.newReference(
                    code.load(x, code.plus(code.plus(xAt, code.times(xStep, j)), at)));
          }
          for (int i = 0; i < outputs(); i++) {
            code.store(
                sum(code, matrix[i], runs), y, code.plus(code.plus(yAt, code.times(yStep, i)), at));
          }
        });
  }

  private static Expression sum(VectorCode code, float[] factors, Local[] runs) {
    Expression sum = code.zero();
    for (int j = 0; j < factors.length; j++) {
      if (factors[j] == 1) {
        sum = code.add(sum, runs[j]);
      } else if (factors[j] == -1) {
        sum = code.sub(sum, runs[j]);
      } else if (factors[j] != 0) {
        sum = code.fma(runs[j], code.broadcast(factors[j]), sum);
      }
    }
    return sum;
  }
}
