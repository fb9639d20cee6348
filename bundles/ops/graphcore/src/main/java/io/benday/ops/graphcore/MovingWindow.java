package io.benday.ops.graphcore;

import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;

/**
 * The part of input 0 that the dynamic ops work on. It has fixed {@code sizes} along {@code axes},
 * and input 1 says where it starts on each, so that it can move with no new plan.
 *
 * @param indices the part's indices along each of the axes
 */
record MovingWindow(Expansion parts, List<Integer> axes, List<Value> indices) {
  static final int STARTS = 1;
  static final int CONTENTS = 2;

  /** Checks the operands, and returns the part's shape. */
  static Shape shape(Operands operands) {
    long[] axes = axes(operands);
    long[] sizes = operands.attributes().getInts("sizes");
    if (sizes.length != axes.length || operands.integer(STARTS).shape().size() != axes.length) {
      throw operands.invalid("axes, sizes and the index must be of one length");
    }
    Shape shape = operands.shape(0);
    for (int index = 0; index < axes.length; index++) {
      if (sizes[index] < 0 || sizes[index] > shape.dim((int) axes[index])) {
        throw operands.invalid(
            "a size of %d does not fit axis %d of shape %s"
                .formatted(sizes[index], axes[index], operands.shape(0)));
      }
      shape = shape.withDim((int) axes[index], sizes[index]);
    }
    return shape;
  }

  /** Checks that input 2 fills the part. It may lack the axes of length 1. */
  static void checkContents(Operands operands) {
    Shape contents = operands.typed(CONTENTS, operands.dataType(0)).shape();
    if (!Arrays.equals(longAxes(contents), longAxes(shape(operands)))) {
      throw operands.invalid(
          "the slice must have shape %s, but has shape %s".formatted(shape(operands), contents));
    }
  }

  private static long[] longAxes(Shape shape) {
    return Arrays.stream(shape.dims()).filter(dim -> dim != 1).toArray();
  }

  private static long[] axes(Operands operands) {
    return Axes.distinct(operands, operands.attributes().getInts("axes"));
  }

  static MovingWindow of(Expansion parts) {
    long[] sizes = parts.attributes().getInts("sizes");
    Value starts = parts.reshape(parts.cast(parts.input(STARTS), DataType.INT64), sizes.length);
    List<Value> indices = new ArrayList<>();
    for (int index = 0; index < sizes.length; index++) {
      Value start = parts.apply("Gather", starts, parts.longs(index));
      indices.add(parts.add(start, parts.longs(LongStream.range(0, sizes[index]).toArray())));
    }
    return new MovingWindow(
        parts, Arrays.stream(axes(parts)).mapToObj(Math::toIntExact).toList(), indices);
  }

  /** Emits input 2 in the part's shape. */
  Value contents() {
    return parts.reshape(parts.input(CONTENTS), shape(parts).dims());
  }

  Value read() {
    Value part = parts.input(0);
    for (int index = 0; index < axes.size(); index++) {
      part = narrow(part, index);
    }
    return part;
  }

  /** Emits input 0 with the part replaced by what a function makes of it. */
  Value change(UnaryOperator<Value> function) {
    return change(parts.input(0), 0, function);
  }

  private Value change(Value whole, int index, UnaryOperator<Value> function) {
    if (index == axes.size()) {
      return function.apply(whole);
    }
    Value changed = change(narrow(whole, index), index + 1, function);
    long[] alongAxis = new long[whole.shape().rank()];
    Arrays.setAll(alongAxis, axis -> axis == axes.get(index) ? changed.shape().dim(axis) : 1);
    Value targets = parts.expandLike(parts.reshape(indices.get(index), alongAxis), changed);
    return parts
        .op("ScatterElements", whole, targets, changed)
        .with("axis", axes.get(index))
        .output();
  }

  private Value narrow(Value whole, int index) {
    return parts.op("Gather", whole, indices.get(index)).with("axis", axes.get(index)).output();
  }
}
