package io.benday.tile.linear;

import static io.benday.tile.linear.Contraction.COLUMNS;
import static io.benday.tile.linear.Contraction.GROUPS;
import static io.benday.tile.linear.Contraction.ROWS;
import static io.benday.tile.linear.Contraction.SUMMED;
import static io.benday.tile.linear.Contraction.positionAxis;
import static io.benday.tile.linear.Contraction.tapAxis;
import static io.benday.tile.linear.Slide.PADDING;

import io.benday.tensor.Shape;

/** Finds the terms of a contraction's sums in its dense operands. */
final class Offsets {
  interface RowVisitor {
    /**
     * Takes the sums of one row and position, for all columns.
     *
     * @param left where each term's left factor lies, or {@link Slide#PADDING}
     * @param result where the first column's sum belongs
     */
    void visit(int[] left, int result);
  }

  /** The distance between the sums of two columns. */
  final int columnStride;

  /** How many products each sum has. */
  final int terms;

  private final Contraction sum;
  private final int[] leftStrides;
  private final int[] rightStrides;
  private final int[] resultStrides;
  private final int taps;
  private final int positions;

  Offsets(Contraction sum) {
    this.sum = sum;
    leftStrides = strides(Operand.LEFT);
    rightStrides = strides(Operand.RIGHT);
    resultStrides = strides(Operand.RESULT);
    columnStride = resultStrides[COLUMNS];
    taps = (int) sum.slides().stream().mapToLong(Slide::taps).reduce(1, Math::multiplyExact);
    positions =
        (int) sum.slides().stream().mapToLong(Slide::positions).reduce(1, Math::multiplyExact);
    terms = taps * (int) sum.summed();
  }

  private int[] strides(Operand operand) {
    int[] byAxis = new int[positionAxis(sum.slides().size())];
    long[] dense = Shape.of(sum.dims(operand)).strides();
    int[] axes = sum.axesOf(operand);
    for (int at = 0; at < axes.length; at++) {
      byAxis[axes[at]] = (int) dense[at];
    }
    return byAxis;
  }

  /** Returns where a group's right factors lie: the terms of one column after another. */
  int[] right(int group) {
    int[] offsets = new int[(int) sum.columns() * terms];
    int next = 0;
    for (int column = 0; column < sum.columns(); column++) {
      int start = group * rightStrides[GROUPS] + column * rightStrides[COLUMNS];
      for (int tap = 0; tap < taps; tap++) {
        for (int summed = 0; summed < sum.summed(); summed++) {
          offsets[next++] = start + summed * rightStrides[SUMMED] + tap;
        }
      }
    }
    return offsets;
  }

  void forEachRow(int group, RowVisitor visitor) {
    int[] left = new int[terms];
    int count = (int) sum.summed();
    int stride = leftStrides[SUMMED];
    for (int position = 0; position < positions; position++) {
      int[] sources = sources(position);
      for (int row = 0; row < sum.rows(); row++) {
        int start = group * leftStrides[GROUPS] + row * leftStrides[ROWS];
        for (int tap = 0; tap < taps; tap++) {
          int source = sources[tap];
          for (int summed = 0; summed < count; summed++) {
            left[tap * count + summed] =
                source == PADDING ? PADDING : start + source + summed * stride;
          }
        }
        visitor.visit(left, group * resultStrides[GROUPS] + row * resultStrides[ROWS] + position);
      }
    }
  }

  /** Returns where in the left operand's spatial axes each tap of a position reads. */
  private int[] sources(int position) {
    int[] sources = new int[taps];
    for (int axis = 0; taps > 0 && axis < sum.slides().size(); axis++) {
      Slide slide = sum.slides().get(axis);
      long along = position / resultStrides[positionAxis(axis)] % slide.positions();
      int repeats = rightStrides[tapAxis(axis)];
      int period = repeats * (int) slide.taps();
      for (int tap = 0; tap < slide.taps(); tap++) {
        int source = (int) slide.sourceOf(along, tap);
        for (int first = tap * repeats; first < taps; first += period) {
          for (int at = first; at < first + repeats; at++) {
            sources[at] =
                source == PADDING || sources[at] == PADDING
                    ? PADDING
                    : sources[at] + source * leftStrides[positionAxis(axis)];
          }
        }
      }
    }
    return sources;
  }
}
