package io.benday.ops.vision;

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
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.osgi.service.component.annotations.Component;

/**
 * A convolution whose taps are each moved by an offset and scaled by a mask. It samples the image
 * at the moved taps, and multiplies those columns by the weights.
 */
@Component(service = OpDefinition.class)
public final class DeformConv implements OpDefinition, Decomposable {
  private static final int WEIGHTS = 1;
  private static final int OFFSETS = 2;
  private static final int BIAS = 3;
  private static final int MASK = 4;

  @Override
  public OpId id() {
    return OpId.onnx("DeformConv").since(19);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    DataType type = operands.floating(0).dataType();
    for (int input = WEIGHTS; input <= MASK; input++) {
      if (input <= OFFSETS || operands.has(input)) {
        operands.typed(input, type);
      }
    }
    return List.of(TensorType.inferring(type, () -> shape(operands)));
  }

  private static Patches patches(Operands operands) {
    Shape x = operands.shape(0);
    if (x.rank() < 3) {
      throw operands.invalid("shape " + x + " needs a spatial axis after the channel axis");
    }
    Shape expected = Shape.ofRank(x.rank());
    Optional<long[]> stated = operands.attributes().findInts("kernel_shape");
    if (stated.isPresent()) {
      expected = Shape.ofRank(2).concat(Shape.of(stated.get()));
    }
    Shape w = Checks.shape(operands, WEIGHTS, "the weights", expected.dimsOrUnknown());
    return new Patches(
        Window.of(
            operands.attributes(),
            x.slice(2, x.rank()).dimsOrUnknown(),
            w.slice(2, w.rank()).dimsOrUnknown()));
  }

  private static Shape shape(Operands operands) {
    Patches patches = patches(operands);
    Shape x = operands.shape(0);
    Shape w = operands.shape(WEIGHTS);
    long groups = Checks.positive(operands, "group");
    long offsetGroups = Checks.positive(operands, "offset_group");
    if (w.dim(0) % groups != 0
        || w.dim(1) * groups % offsetGroups != 0
        || !Shape.mayEqual(x.dimOrUnknown(1), w.dim(1) * groups)) {
      throw operands.invalid(
          "weights of shape %s do not fit an input of shape %s with group=%d and offset_group=%d"
              .formatted(w, x, groups, offsetGroups));
    }
    Shape y = Shape.of(x.dimOrUnknown(0), w.dim(0)).concat(patches.layout());
    long taps = offsetGroups * patches.kernel().size();
    Shape offsets = y.withDim(1, taps * patches.window().rank());
    Checks.shape(operands, OFFSETS, "the offsets", offsets.dimsOrUnknown());
    if (operands.has(BIAS)) {
      Checks.shape(operands, BIAS, "the bias", w.dim(0));
    }
    if (operands.has(MASK)) {
      Checks.shape(operands, MASK, "the mask", y.withDim(1, taps).dimsOrUnknown());
    }
    return y;
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    Shape y = shape(parts);
    Shape w = parts.shape(WEIGHTS);
    long groups = Checks.positive(parts, "group");
    long filters = w.dim(0) / groups;
    long depth = w.size(1, w.rank());
    Value product =
        parts.apply(
            "MatMul",
            parts.reshape(parts.input(WEIGHTS), groups, filters, depth),
            parts.reshape(columns(parts), y.dim(0), groups, depth, y.size(2, y.rank())));
    if (parts.has(BIAS)) {
      product = parts.add(product, parts.reshape(parts.input(BIAS), groups, filters, 1));
    }
    return List.of(parts.reshape(product, y.dims()));
  }

  /** Each offset group of each image is sampled as an image of its own. */
  private static Value columns(Expansion parts) {
    Patches patches = patches(parts);
    Shape x = parts.shape(0);
    long offsetGroups = Checks.positive(parts, "offset_group");
    long images = x.dim(0) * offsetGroups;
    Shape grouped = x.withDim(0, images).withDim(1, x.dim(1) / offsetGroups);
    Value image = parts.reshape(parts.input(0), grouped.dims());
    Value columns = parts.op(PixelSample.ID, image, grid(parts, patches, images)).output();
    if (!parts.has(MASK)) {
      return columns;
    }
    return parts.mul(
        columns, parts.reshape(parts.input(MASK), columns.shape().withDim(1, 1).dims()));
  }

  /** Returns the moved taps, in a type wide enough for a pixel's number and a fraction. */
  private static Value grid(Expansion parts, Patches patches, long images) {
    int axes = patches.window().rank();
    long taps = patches.kernel().size();
    long windows = patches.layout().size();
    DataType type = parts.dataType(0) == DataType.FLOAT64 ? DataType.FLOAT64 : DataType.FLOAT32;
    Value offsets = parts.reshape(parts.input(OFFSETS), images, taps, axes, windows);
    Value moved =
        parts.add(
            parts.cast(parts.transpose(offsets, 0, 1, 3, 2), type),
            parts.constant(patches.coordinates().cast(type)));
    Value lastAxisFirst = parts.longs(LongStream.range(0, axes).map(i -> axes - 1 - i).toArray());
    Value points = parts.op("Gather", moved, lastAxisFirst).with("axis", -1).output();
    Shape layout = patches.layout().withDim(0, taps * patches.layout().dim(0));
    return parts.reshape(points, Shape.of(images).concat(layout).concat(Shape.of(axes)).dims());
  }
}
