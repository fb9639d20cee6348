package io.benday.ops.vision;

import io.benday.error.UnsupportedModelException;
import io.benday.op.Invocation;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import java.util.Arrays;

/**
 * What one point of a grid reads in a flattened channel: each combination of one tap from each
 * axis's filter, less those in zero padding. It is moved from point to point.
 */
final class Stencil {
  /** Cubic interpolation over 10 axes. */
  private static final int MOST_TERMS = 1 << 20;

  /** One for each coordinate of a point, which lists the last axis first. */
  private final AxisFilter[] filters;

  private final Tensor grid;
  private final boolean inPixels;
  private final int taps;
  private final int[] combinations;
  private final int[] positions;
  private final double[] weights;
  private int count;

  /** Reads the image's shape from input 0, and the grid from input 1. */
  Stencil(Invocation call, boolean inPixels) {
    Shape image = call.shape(0);
    this.filters = new AxisFilter[image.rank() - 2];
    Arrays.setAll(filters, axis -> new AxisFilter(call, image.dim(-1 - axis)));
    this.grid = call.input(1);
    this.inPixels = inPixels;
    this.taps = AxisFilter.Mode.of(call).taps;
    double terms = Math.pow(taps, filters.length);
    if (terms > MOST_TERMS) {
      throw new UnsupportedModelException("shape " + image + " has too many axes to interpolate");
    }
    this.combinations = new int[(int) terms];
    this.positions = new int[combinations.length];
    this.weights = new double[combinations.length];
  }

  /** Moves to a point, counted through the whole batch. */
  void moveTo(long point) {
    Precision precision = Precision.of(grid.dataType());
    for (int axis = 0; axis < filters.length; axis++) {
      double coordinate = grid.getDouble(point * filters.length + axis);
      filters[axis].moveTo(inPixels ? coordinate : filters[axis].toPixels(coordinate, precision));
    }
    count = 0;
    for (int combination = 0; combination < combinations.length; combination++) {
      addUnlessOutside(combination);
    }
  }

  /** A combination's digits, in base {@code taps}, are the taps that it takes. */
  private void addUnlessOutside(int combination) {
    int digits = combination;
    int position = 0;
    int stride = 1;
    double weight = 1;
    for (AxisFilter filter : filters) {
      int tap = digits % taps;
      if (filter.positions[tap] == AxisFilter.OUTSIDE) {
        return;
      }
      position += filter.positions[tap] * stride;
      weight *= filter.weights[tap];
      stride *= filter.size;
      digits /= taps;
    }
    combinations[count] = combination;
    positions[count] = position;
    weights[count++] = weight;
  }

  /** Returns the number of terms. */
  int count() {
    return count;
  }

  int position(int term) {
    return positions[term];
  }

  double weight(int term) {
    return weights[term];
  }

  /** Returns how fast a term's weight changes with one coordinate of the point. */
  double slope(int term, int coordinate) {
    int digits = combinations[term];
    double slope = inPixels ? 1 : filters[coordinate].pixelsPerUnit();
    for (int axis = 0; axis < filters.length; axis++) {
      slope *= (axis == coordinate ? filters[axis].slopes : filters[axis].weights)[digits % taps];
      digits /= taps;
    }
    return slope;
  }

  /** Returns the value at the point, of the channel that starts there in x. */
  double blend(double[] x, int channelStart) {
    double sum = 0;
    for (int term = 0; term < count; term++) {
      sum += weights[term] * x[channelStart + positions[term]];
    }
    return sum;
  }
}
