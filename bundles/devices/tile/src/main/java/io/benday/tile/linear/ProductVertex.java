package io.benday.tile.linear;

import static io.benday.tile.linear.Slide.PADDING;

import io.benday.tensor.Tensor;
import io.benday.tile.Target;
import io.benday.tile.Vertex;
import java.util.List;

/**
 * Computes one block of a contraction. Its fields are the left, the right and the result.
 *
 * @param accumulates whether it adds to the result, as all serial steps of a sum but the first do
 */
record ProductVertex(Contraction block, Unit unit, boolean accumulates) implements Vertex {
  private static final int COLUMNS_AT_ONCE = 4;

  static ProductVertex of(Target target, Contraction block, boolean accumulates) {
    Unit unit = Unit.fastest(target, block.type(), Unit.Work.of(block, block.sizes()));
    return new ProductVertex(block, unit, accumulates);
  }

  @Override
  public String kind() {
    return unit.vertex;
  }

  @Override
  public long cycles(Target target) {
    return unit.cycles(target, block.type(), Unit.Work.of(block, block.sizes()));
  }

  @Override
  public void compute(List<Tensor> fields) {
    if (block.type().isFloating()) {
      multiplyFloats(doubles(fields.get(0)), doubles(fields.get(1)), fields.get(2));
    } else {
      multiplyIntegers(fields.get(0).toLongArray(), fields.get(1).toLongArray(), fields.get(2));
    }
  }

  /** Takes the bulk copy that floats have, which is several times quicker than a read of each. */
  private static double[] doubles(Tensor field) {
    if (field.dataType().byteSize() != Float.BYTES) {
      return field.toDoubleArray();
    }
    float[] floats = field.toFloatArray();
    double[] doubles = new double[floats.length];
    for (int at = 0; at < floats.length; at++) {
      doubles[at] = floats[at];
    }
    return doubles;
  }

  private void multiplyFloats(double[] left, double[] right, Tensor result) {
    Offsets offsets = new Offsets(block);
    int columns = (int) block.columns();
    double[] row = new double[offsets.terms];
    double[] packed = new double[columns * offsets.terms];
    double[] sums = new double[columns];
    for (int group = 0; group < block.groups(); group++) {
      gather(right, offsets.right(group), packed);
      offsets.forEachRow(
          group,
          (inLeft, first) -> {
            gather(left, inLeft, row);
            dotProducts(row, packed, sums);
            for (int column = 0; column < columns; column++) {
              int at = first + column * offsets.columnStride;
              result.setDouble(at, sums[column] + (accumulates ? result.getDouble(at) : 0));
            }
          });
    }
  }

  private static void gather(double[] source, int[] offsets, double[] target) {
    for (int at = 0; at < offsets.length; at++) {
      target[at] = offsets[at] == PADDING ? 0 : source[offsets[at]];
    }
  }

  /** A tile's rows are too short for a vectorised loop to pay, so sums share a row in registers. */
  private static void dotProducts(double[] row, double[] columns, double[] sums) {
    int terms = row.length;
    int column = 0;
    for (; column + COLUMNS_AT_ONCE <= sums.length; column += COLUMNS_AT_ONCE) {
      int start = column * terms;
      double first = 0;
      double second = 0;
      double third = 0;
      double fourth = 0;
      for (int term = 0; term < terms; term++) {
        double factor = row[term];
        first += factor * columns[start + term];
        second += factor * columns[start + terms + term];
        third += factor * columns[start + 2 * terms + term];
        fourth += factor * columns[start + 3 * terms + term];
      }
      sums[column] = first;
      sums[column + 1] = second;
      sums[column + 2] = third;
      sums[column + 3] = fourth;
    }
    for (; column < sums.length; column++) {
      double sum = 0;
      for (int term = 0; term < terms; term++) {
        sum += row[term] * columns[column * terms + term];
      }
      sums[column] = sum;
    }
  }

  private void multiplyIntegers(long[] left, long[] right, Tensor result) {
    Offsets offsets = new Offsets(block);
    for (int group = 0; group < block.groups(); group++) {
      int[] inRight = offsets.right(group);
      offsets.forEachRow(
          group,
          (inLeft, first) -> {
            for (int column = 0; column < block.columns(); column++) {
              int at = first + column * offsets.columnStride;
              long sum = accumulates ? result.getLong(at) : 0;
              for (int term = 0; term < inLeft.length; term++) {
                if (inLeft[term] != PADDING) {
                  sum += left[inLeft[term]] * right[inRight[column * inLeft.length + term]];
                }
              }
              result.setLong(at, sum);
            }
          });
    }
  }
}
