package io.benday.ops.conv;

import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.Window;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.osgi.service.component.annotations.Component;

/**
 * Transposed convolution: each input element adds a copy of the kernel to the output. That is the
 * gradient of a convolution's input, cropped by the pads or extended with zeros.
 */
@Component(service = OpDefinition.class)
public final class ConvTranspose implements OpDefinition, Decomposable {
  /**
   * One spatial axis.
   *
   * @param reach the size that the copies of the kernel cover
   * @param start where the output starts within that
   */
  private record Axis(long reach, long start, long output) {
    /** Returns how much of the reach is left after the output; negative if that goes beyond it. */
    long rest() {
      return reach - start - output;
    }
  }

  @Override
  public OpId id() {
    return OpId.onnx("ConvTranspose").since(1);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    DataType dataType = operands.floating(0).dataType();
    operands.typed(1, dataType);
    TensorType output =
        TensorType.inferring(
            dataType,
            () -> shape(operands, axes(operands).stream().mapToLong(Axis::output).toArray()));
    Images.checkBias(operands, output.shape());
    return List.of(output);
  }

  private static Shape shape(Operands operands, long[] spatial) {
    long perGroup = operands.shape(1).dimOrUnknown(1);
    long groups = Convolution.groups(operands.attributes());
    long channels = perGroup == Shape.UNKNOWN ? Shape.UNKNOWN : perGroup * groups;
    return Shape.of(operands.shape(0).dimOrUnknown(0), channels).concat(Shape.of(spatial));
  }

  private static List<Axis> axes(Operands operands) {
    Attributes attributes = operands.attributes();
    long[] input = Images.spatial(operands.shape(0));
    checkWeights(operands);
    // Over an open size, Window reads and checks the attributes without asking that they fit.
    Window window =
        Window.of(
            attributes,
            Shape.ofRank(input.length).dimsOrUnknown(),
            Convolution.kernel(attributes, operands.shape(1)));
    long[] extra = perAxis(operands, "output_padding").orElse(new long[input.length]);
    Optional<long[]> stated = perAxis(operands, "output_shape");
    String autoPad = attributes.getString("auto_pad", "NOTSET");
    List<Axis> axes = new ArrayList<>();
    for (int axis = 0; axis < input.length; axis++) {
      if (input[axis] == Shape.UNKNOWN || window.kernel(axis) == Shape.UNKNOWN) {
        long output = stated.isPresent() ? stated.get()[axis] : Shape.UNKNOWN;
        axes.add(new Axis(Shape.UNKNOWN, Shape.UNKNOWN, output));
        continue;
      }
      long extent = (window.kernel(axis) - 1) * window.dilation(axis) + 1;
      long reach = (input[axis] - 1) * window.stride(axis) + extent;
      long start = window.padBefore(axis);
      long output = reach + extra[axis] - start - window.padAfter(axis);
      if (stated.isPresent() || autoPad.startsWith("SAME")) {
        output = stated.isPresent() ? stated.get()[axis] : input[axis] * window.stride(axis);
        long cropped = Math.max(0, reach + extra[axis] - output);
        start = autoPad.equals("SAME_UPPER") ? cropped / 2 : cropped - cropped / 2;
      }
      if (output < 1) {
        throw operands.invalid(
            "an input of shape %s and weights of shape %s leave no output after padding"
                .formatted(operands.shape(0), operands.shape(1)));
      }
      axes.add(new Axis(reach, start, output));
    }
    return axes;
  }

  private static void checkWeights(Operands operands) {
    Shape x = operands.shape(0);
    Shape w = operands.shape(1);
    long groups = Convolution.groups(operands.attributes());
    if (w.rank() != x.rank()
        || !Shape.mayEqual(x.dimOrUnknown(1), w.dimOrUnknown(0))
        || (w.dimOrUnknown(0) != Shape.UNKNOWN && w.dim(0) % groups != 0)) {
      throw operands.invalid(
          ("weights of shape %s do not fit an input of shape %s with group=%d: they must be [the"
                  + " input's channels, a multiple of group; filters / group; kernel axes...]")
              .formatted(w, x, groups));
    }
  }

  /** Some exporters list the batch and channel axes too. */
  private static Optional<long[]> perAxis(Operands operands, String name) {
    int rank = operands.shape(0).rank();
    int count = rank - Images.FIRST_SPATIAL_AXIS;
    long[] values = operands.attributes().findInts(name).orElse(new long[0]);
    if (values.length == 0) {
      return Optional.empty();
    }
    long[] last = Arrays.copyOfRange(values, Math.max(0, values.length - count), values.length);
    if ((values.length != count && values.length != rank)
        || Arrays.stream(last).anyMatch(value -> value < 0)) {
      throw operands.invalid(
          "attribute '%s' must be %d sizes, but is %s"
              .formatted(name, count, Arrays.toString(values)));
    }
    return Optional.of(last);
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    List<Axis> axes = axes(parts);
    // A convolution whose pads are what is cropped has an input of the output's size.
    long[] kept = axes.stream().mapToLong(axis -> axis.output + Math.min(0, axis.rest())).toArray();
    boolean crops = axes.stream().allMatch(axis -> axis.start >= 0 && axis.start < axis.reach);
    long[] before = axes.stream().mapToLong(axis -> crops ? axis.start : 0).toArray();
    long[] after = axes.stream().mapToLong(axis -> crops ? Math.max(0, axis.rest()) : 0).toArray();
    Attributes forward =
        parts
            .attributes()
            .without("auto_pad")
            .without("output_padding")
            .without("output_shape")
            .with("pads", LongStream.concat(Arrays.stream(before), Arrays.stream(after)).toArray());
    long[] made =
        shape(parts, crops ? kept : axes.stream().mapToLong(Axis::reach).toArray()).dims();
    Value y = ConvInputGrad.emit(parts, forward, parts.input(0), parts.input(1), parts.longs(made));
    long[] pads = new long[2 * made.length];
    for (int index = 0; index < axes.size(); index++) {
      int axis = Images.FIRST_SPATIAL_AXIS + index;
      pads[axis] = before[index] - axes.get(index).start;
      pads[made.length + axis] = axes.get(index).output - made[axis] - pads[axis];
    }
    if (Arrays.stream(pads).anyMatch(pad -> pad != 0)) {
      y = parts.apply("Pad", y, parts.longs(pads));
    }
    if (parts.has(2)) {
      Value spatialAxes = parts.longs(LongStream.rangeClosed(1, axes.size()).toArray());
      y = parts.add(y, parts.apply("Unsqueeze", parts.input(2), spatialAxes));
    }
    return List.of(y);
  }
}
