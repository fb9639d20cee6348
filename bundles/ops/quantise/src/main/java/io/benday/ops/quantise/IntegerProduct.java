package io.benday.ops.quantise;

import io.benday.op.Invocation;
import io.benday.tensor.DataType;
import java.util.function.IntFunction;

/**
 * The matrix product under MatMulInteger and ConvInteger. Sums are exact in 32 bits, and wrap
 * beyond them. Each row is an array of its own, since the JIT vectorises a loop only where all its
 * arrays share one index.
 */
final class IntegerProduct {
  /** This many rows of the right side stay in the cache while each row of the left meets them. */
  private static final int DEPTH_AT_ONCE = 64;

  /** In shorter rows, the ends of a vector loop take longer than its middle. */
  private static final int SHORT_ROW = 128;

  private static final int TILE = 16;

  private IntegerProduct() {}

  /** Multiplies {@code left[rows][depth]} by {@code right[depth][columns]}. */
  static int[][] of(int[][] left, int[][] right, int columns, Invocation call) {
    int rows = left.length;
    int depth = right.length;
    if (columns < SHORT_ROW && rows > columns) {
      return transpose(of(transpose(right, columns), transpose(left, depth), rows, call), rows);
    }
    int[][] sums = new int[rows][columns];
    for (int start = 0; start < depth; start += DEPTH_AT_ONCE) {
      call.checkCancelled();
      int end = Math.min(depth, start + DEPTH_AT_ONCE);
      for (int row = 0; row < rows; row++) {
        int k = start;
        for (; k + 4 <= end; k += 4) {
          addFourRows(sums[row], left[row], right, k);
        }
        for (; k < end; k++) {
          addRow(sums[row], left[row][k], right[k]);
        }
      }
    }
    return sums;
  }

  /** Returns rows of bytes, less their zero points, which {@code zeros} gives for each row. */
  static int[][] centredRows(
      byte[] codes, DataType type, int start, int rows, int length, IntFunction<int[]> zeros) {
    int[][] result = new int[rows][];
    for (int row = 0; row < rows; row++) {
      result[row] =
          centred(codes, Codes.mask(type), start + row * length, length, zeros.apply(row));
    }
    return result;
  }

  /** There is one zero point for the row, or one for each of its elements. */
  private static int[] centred(byte[] codes, int mask, int start, int length, int[] zeros) {
    int[] row = new int[length];
    int step = zeros.length == 1 ? 0 : 1;
    for (int i = 0; i < length; i++) {
      row[i] = (codes[start + i] & mask) - zeros[i * step];
    }
    return row;
  }

  private static void addFourRows(int[] sums, int[] factors, int[][] rows, int k) {
    int a = factors[k];
    int b = factors[k + 1];
    int c = factors[k + 2];
    int d = factors[k + 3];
    int[] first = rows[k];
    int[] second = rows[k + 1];
    int[] third = rows[k + 2];
    int[] fourth = rows[k + 3];
    for (int i = 0; i < sums.length; i++) {
      sums[i] += a * first[i] + b * second[i] + c * third[i] + d * fourth[i];
    }
  }

  private static void addRow(int[] sums, int factor, int[] row) {
    for (int i = 0; i < sums.length; i++) {
      sums[i] += factor * row[i];
    }
  }

  private static int[][] transpose(int[][] matrix, int columns) {
    int[][] result = new int[columns][matrix.length];
    for (int start = 0; start < matrix.length; start += TILE) {
      int end = Math.min(matrix.length, start + TILE);
      for (int column = 0; column < columns; column++) {
        int[] target = result[column];
        for (int row = start; row < end; row++) {
          target[row] = matrix[row][column];
        }
      }
    }
    return result;
  }
}
