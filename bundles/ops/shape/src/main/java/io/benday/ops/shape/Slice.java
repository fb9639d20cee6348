package io.benday.ops.shape;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.View;
import io.benday.tensor.ElementMap;
import io.benday.tensor.Shape;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.osgi.service.component.annotations.Component;

/**
 * Takes every step-th position from a start up to an end, along each named axis. Negative bounds
 * count from the end, and bounds beyond the axis are clamped to it.
 */
@Component(service = OpDefinition.class)
public final class Slice extends Rearrangement implements View {
  private static final int STARTS = 1;
  private static final int ENDS = 2;
  private static final int AXES = 3;
  private static final int STEPS = 4;
  private static final int INPUTS_SINCE = 10;

  @Override
  public OpId id() {
    return OpId.onnx("Slice").since(1);
  }

  /** What is asked for along one axis. */
  private record Cut(int axis, long start, long end, long step) {
    long first(long dim) {
      return clamp(start, dim, 0);
    }

    long count(long dim) {
      long span = clamp(end, dim, step > 0 ? 0 : -1) - first(dim);
      return dim == 0 ? 0 : Math.max(0, Math.ceilDiv(span, step));
    }

    private long clamp(long bound, long dim, long lowest) {
      return Math.max(lowest, Math.min(bound < 0 ? bound + dim : bound, step > 0 ? dim : dim - 1));
    }
  }

  @Override
  Shape outputShape(Operands operands) {
    long[] dims = operands.shape(0).dimsOrUnknown();
    if (Arguments.isPending(operands, AXES)) {
      return Shape.ofRank(dims.length);
    }
    if (isPending(operands)) {
      if (!operands.has(AXES) && !operands.shape(STARTS).isStatic()) {
        return Shape.ofRank(dims.length);
      }
      for (int axis : axes(operands)) {
        dims[axis] = Shape.UNKNOWN;
      }
      return Shape.of(dims);
    }
    for (Cut cut : cuts(operands)) {
      if (dims[cut.axis()] != Shape.UNKNOWN) {
        dims[cut.axis()] = cut.count(dims[cut.axis()]);
      }
    }
    return Shape.of(dims);
  }

  @Override
  public ElementMap elementMap(Operands operands, int output) {
    ElementMap map = ElementMap.dense(operands.shape(0));
    for (Cut cut : cuts(operands)) {
      long dim = map.shape().dim(cut.axis());
      map = map.slice(cut.axis(), cut.first(dim), cut.count(dim), cut.step());
    }
    return map;
  }

  /** A known slice without gaps is undone by padding with zeros. */
  @Override
  Value gradient(Backward pass, Value dy) {
    if (isPending(pass)
        || !pass.type(0).isStatic()
        || cuts(pass).stream().anyMatch(cut -> cut.step() != 1)) {
      return super.gradient(pass, dy);
    }
    Shape input = pass.shape(0);
    long[] pads = new long[2 * input.rank()];
    for (Cut cut : cuts(pass)) {
      long dim = input.dim(cut.axis());
      pads[cut.axis()] = cut.first(dim);
      pads[input.rank() + cut.axis()] = dim - cut.first(dim) - cut.count(dim);
    }
    return pass.apply("Pad", dy, pass.longs(pads));
  }

  private static boolean isPending(Operands operands) {
    return IntStream.rangeClosed(STARTS, STEPS)
        .anyMatch(input -> Arguments.isPending(operands, input));
  }

  private static int[] axes(Operands operands) {
    long[] axes =
        Arguments.findList(operands, "axes", AXES, INPUTS_SINCE)
            .orElseGet(() -> LongStream.range(0, cutCount(operands)).toArray());
    return Arguments.axes(axes, operands.shape(0).rank());
  }

  private static int cutCount(Operands operands) {
    return operands.opset() < INPUTS_SINCE
        ? bounds(operands, "starts", STARTS).length
        : Arguments.length(operands, STARTS);
  }

  private static long[] bounds(Operands operands, String name, int input) {
    return Arguments.findList(operands, name, input, INPUTS_SINCE)
        .orElseThrow(() -> operands.invalid("the " + name + " are missing"));
  }

  private static List<Cut> cuts(Operands operands) {
    long[] starts = bounds(operands, "starts", STARTS);
    long[] ends = bounds(operands, "ends", ENDS);
    int[] axes = axes(operands);
    long[] steps =
        operands.has(STEPS)
            ? Arguments.list(operands, STEPS)
            : Arrays.stream(starts).map(_ -> 1).toArray();
    if (ends.length != starts.length
        || axes.length != starts.length
        || steps.length != starts.length) {
      throw operands.invalid(
          "starts, ends, axes and steps must be equally long, but have lengths %d, %d, %d and %d"
              .formatted(starts.length, ends.length, axes.length, steps.length));
    }
    if (Arrays.stream(steps).anyMatch(step -> step == 0)) {
      throw operands.invalid("a step is 0 in " + Arrays.toString(steps));
    }
    return IntStream.range(0, axes.length)
        .mapToObj(i -> new Cut(axes[i], starts[i], ends[i], steps[i]))
        .toList();
  }
}
