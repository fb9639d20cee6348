package io.benday.ops.random;

import io.benday.error.InvalidInputException;
import io.benday.ir.OpId;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.ValueType;
import java.util.Arrays;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/**
 * {@code PickClasses(logits, noise)}: shares [0, 1) out among each row's classes by their softmax,
 * and gives, as int64, the class in whose share each of the row's noise values falls.
 */
@Component(service = OpDefinition.class)
public final class PickClasses implements OpDefinition, PlainKernel {
  static final OpId ID = OpId.benday("PickClasses");

  @Override
  public OpId id() {
    return ID;
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    if (!Shape.mayEqual(rows(operands, 0), rows(operands, 1))) {
      throw operands.invalid(
          "noise of shape " + operands.shape(1) + " does not fit logits " + operands.shape(0));
    }
    return List.of(operands.tensor(1).withDataType(DataType.INT64));
  }

  /**
   * Checks that an input is a matrix of floats, and returns its row count, which may be unknown.
   */
  static long rows(Operands operands, int input) {
    Shape shape = operands.floating(input).shape();
    if (!shape.isCompatibleWith(Shape.ofRank(2))) {
      throw operands.invalid("input " + input + " must be a matrix, but has shape " + shape);
    }
    return shape.isRanked() ? shape.dimOrUnknown(0) : Shape.UNKNOWN;
  }

  @Override
  public void evaluate(Invocation call) {
    Tensor noise = call.input(1);
    Tensor y = call.output(0);
    long samples = noise.shape().dim(1);
    for (long row = 0; row * samples < y.size(); row++) {
      call.checkCancelled();
      double[] ends = shareEnds(call.input(0), row);
      for (long i = row * samples; i < (row + 1) * samples; i++) {
        y.setLong(i, firstAbove(ends, noise.getDouble(i) * ends[ends.length - 1]));
      }
    }
  }

  /** Returns the running sums of a row's exponentials, scaled so that none overflows. */
  private static double[] shareEnds(Tensor logits, long row) {
    double[] ends = logits.rows(row, row + 1).toDoubleArray();
    double max = Arrays.stream(ends).max().orElse(Double.NEGATIVE_INFINITY);
    if (!Double.isFinite(max)) {
      throw new InvalidInputException(
          "no class can be drawn from row %d, whose greatest log-probability is %s"
              .formatted(row, max));
    }
    double total = 0;
    for (int i = 0; i < ends.length; i++) {
      total += StrictMath.exp(ends[i] - max);
      ends[i] = total;
    }
    return ends;
  }

  /** Unlike {@link Arrays#binarySearch}, this never lands on a class whose share is empty. */
  private static int firstAbove(double[] ends, double point) {
    int low = 0;
    int high = ends.length - 1;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (ends[middle] > point) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }
}
