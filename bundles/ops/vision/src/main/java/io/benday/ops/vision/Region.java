package io.benday.ops.vision;

import io.benday.error.InvalidInputException;
import io.benday.op.Invocation;
import io.benday.tensor.Tensor;
import java.util.List;

/**
 * A region of interest in one image, cut into bins. A bin's terms are the pixels where one span of
 * rows meets one span of columns, each times both its weights.
 *
 * @param takesGreatest whether a bin gives the greatest of its terms, or else their sum
 */
record Region(int image, List<Span> rows, List<Span> columns, boolean takesGreatest) {
  /** What a bin reads along one axis. */
  static final class Span {
    final int[] positions;
    final double[] weights;

    /** Whether it also has samples outside the image, whose terms are 0. */
    final boolean overhangs;

    Span(int[] positions, double[] weights, boolean overhangs) {
      this.positions = positions;
      this.weights = weights;
      this.overhangs = overhangs;
    }
  }

  /** Takes the terms that make up the result: y[to] is the sum of its weights times x[from]. */
  interface Terms {
    void accept(int to, int from, double weight);
  }

  /** Returns the image that a region names, after checking that the batch has it. */
  static int image(Invocation call, int region, double index) {
    long batch = call.shape(0).dim(0);
    if (!(index >= 0 && index < batch)) {
      throw new InvalidInputException(
          "the batch index %.0f of region %d is out of range for %d images"
              .formatted(index, region, batch));
    }
    return (int) index;
  }

  /** Returns a corner's coordinate in the image's pixels. Input 1 ends with x1, y1, x2, y2. */
  static double corner(Invocation call, int region, int which) {
    Tensor rois = call.input(1);
    double given = rois.getDouble((region + 1) * rois.shape().dim(1) - 4 + which);
    double scale = call.attributes().getFloat("spatial_scale", 1);
    double scaled = Precision.of(rois.dataType()).round(given * scale);
    if (!Double.isFinite(scaled)) {
      throw new InvalidInputException("region " + region + " has the coordinate " + scaled);
    }
    return scaled;
  }

  /** Gives the terms of all bins of all channels, for the region with this number. */
  void forEachTerm(Invocation call, int number, double[] x, Terms terms) {
    int channels = (int) call.shape(0).dim(1);
    int width = (int) call.shape(0).dim(3);
    int pixels = Math.toIntExact(call.shape(0).size(2, 4));
    int to = number * channels * rows.size() * columns.size();
    for (int channel = image * channels; channel < (image + 1) * channels; channel++) {
      for (Span row : rows) {
        call.checkCancelled();
        for (Span column : columns) {
          visit(row, column, to++, channel * pixels, width, x, terms);
        }
      }
    }
  }

  private void visit(Span row, Span column, int to, int start, int width, double[] x, Terms terms) {
    double greatest = row.overhangs || column.overhangs ? 0 : Double.NEGATIVE_INFINITY;
    int winner = -1;
    double winnersWeight = 0;
    for (int i = 0; i < row.positions.length; i++) {
      for (int j = 0; j < column.positions.length; j++) {
        int from = start + row.positions[i] * width + column.positions[j];
        double weight = row.weights[i] * column.weights[j];
        if (!takesGreatest) {
          terms.accept(to, from, weight);
          continue;
        }
        double term = weight * x[from];
        if (term > greatest || Double.isNaN(term) || (winner < 0 && term == greatest)) {
          greatest = term;
          winner = from;
          winnersWeight = weight;
        }
      }
    }
    if (winner >= 0) {
      terms.accept(to, winner, winnersWeight);
    }
  }
}
